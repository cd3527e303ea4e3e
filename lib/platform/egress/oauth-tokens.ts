import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { OAuthCredential } from "./credential-schema";
import { requestToken, type ClientAuthentication } from "./oauth-request";

const RENEWAL_MARGIN_SECONDS = 30;
const UNSTATED_LIFETIME_SECONDS = 3600;
const TOKENS_REMEMBERED = 4;

/** The access token of one credential. It lives in this process's memory and nowhere else. */
class TokenSource {
  /** Newest first. A server may echo a token that has since been replaced. */
  recent: string[] = [];
  private current: { token: string; renewAt: number } | null = null;
  private pending: Promise<string> | null = null;
  private authentication: ClientAuthentication = "basic";

  constructor(private readonly credential: OAuthCredential) {}

  token(): Promise<string> {
    const { current } = this;
    if (current && Date.now() < current.renewAt) return Promise.resolve(current.token);
    this.pending ??= this.renew().finally(() => (this.pending = null));
    return this.pending;
  }

  /** Calls that were refused together cause one renewal: the later ones name an older token. */
  discard(token: string): void {
    if (this.current?.token === token) this.current = null;
  }

  private async renew(): Promise<string> {
    const asked = Date.now();
    const grant = await requestToken(this.credential, this.authentication);
    const seconds = grant.seconds ?? UNSTATED_LIFETIME_SECONDS;
    const margin = Math.min(RENEWAL_MARGIN_SECONDS, seconds / 2);
    this.current = { token: grant.token, renewAt: asked + (seconds - margin) * 1000 };
    this.recent = [grant.token, ...this.recent].slice(0, TOKENS_REMEMBERED);
    this.authentication = grant.authentication;
    return grant.token;
  }
}

const sources = new LRUCache<string, TokenSource>({ max: 1000 });

/** Keyed by content too, so that a changed credential never uses the token of its former self. */
export function tokenSourceOf(id: string, credential: OAuthCredential): TokenSource {
  const key = createHash("sha256")
    .update(JSON.stringify([id, credential]))
    .digest("base64");
  const source = sources.get(key) ?? new TokenSource(credential);
  sources.set(key, source);
  return source;
}
