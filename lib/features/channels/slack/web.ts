// Slack's Web API, through the guarded way out.
import { LogLevel, WebClient, type Logger, type WebClientOptions } from "@slack/web-api";
import { messageOf, RequestError } from "@/lib/core/errors";
import { guardedFetch } from "@/lib/platform/egress/guarded-fetch";
import { settings } from "@/lib/platform/settings/settings";
import { ChannelError } from "../channel";

export const TIMEOUT_MS = 15_000;

const BAD_TOKEN = ["invalid_auth", "token_revoked", "token_expired", "account_inactive"];

export interface Tokens {
  bot: string;
  app: string;
}

const ignore = (): void => {};

/** The SDK would print to the console, at some levels with people's words. Its failures are thrown too. */
export const SILENT: Logger = {
  ...{ debug: ignore, info: ignore, warn: ignore, error: ignore },
  ...{ setLevel: ignore, setName: ignore, getLevel: () => LogLevel.ERROR },
};

/** The operator chose this one, so the address guard lets it through. */
export function isApiOrigin(url: URL): boolean {
  return url.origin === new URL(settings().slackUrl).origin;
}

export const fetchFromApi: NonNullable<WebClientOptions["fetch"]> = (url, init) =>
  guardedFetch(url, { ...init, body: init?.body?.toString() }, { trusted: true });

/** A retry by the SDK could post twice, so trying again is left to the caller. */
export function clientOptions(): WebClientOptions {
  return {
    slackApiUrl: settings().slackUrl,
    fetch: fetchFromApi,
    timeout: TIMEOUT_MS,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
  };
}

export function callSlack<Result>(
  token: string,
  call: (web: WebClient) => Promise<Result>,
): Promise<Result> {
  return call(new WebClient(token, { ...clientOptions(), logger: SILENT })).catch(explain);
}

interface SdkError {
  data?: { error?: string; needed?: string };
  original?: unknown;
  retryAfter?: number;
}

export function explain(error: unknown): never {
  if (error instanceof RequestError || error instanceof ChannelError) throw error;
  const { data, original, retryAfter } = (error ?? {}) as SdkError;
  if (retryAfter !== undefined)
    throw new ChannelError("Slack asked for a pause.", "ratelimited", retryAfter * 1000);
  if (!data) {
    const cause = error ? messageOf(original ?? error) : "The connection was closed.";
    throw new ChannelError(`Slack could not be reached. ${cause}`);
  }
  // The SDK gives a reply that is not JSON as the error's name.
  const code = /^\w{1,80}$/.test(data.error ?? "") ? data.error : "unreadable_reply";
  const lack = data.needed ? ` The app needs the scope ${data.needed}.` : "";
  const advice = BAD_TOKEN.includes(code ?? "") ? " The token is wrong, or no longer valid." : lack;
  throw new ChannelError(`Slack refused with "${code}".${advice}`, code);
}

/** For `catch`: these refusals only mean that the thing is not there. */
export function nullIf(...codes: string[]): (error: unknown) => null {
  return (error) => {
    if (error instanceof ChannelError && codes.includes(error.code ?? "")) return null;
    throw error;
  };
}
