import { decodeJwt } from "jose/jwt/decode";
import { ApiError, type TokenSource } from "@/components/api";
import { askForToken, signInFailure } from "./host-page";
import { keep, recall } from "./tab-storage";

/** A token is renewed this long before it expires. */
const MARGIN_MS = 10_000;
/** A visitor may sign in to the site meanwhile. */
const VISITOR_MS = 60_000;

export interface Identity {
  /** Tells one user from another. It proves nothing. */
  name: string;
  isVisitor: boolean;
}

interface Held extends Identity {
  token: string;
  renewAt: number;
}

/** Asks the site for a token whenever one is needed. `onUser` hears whenever it names somebody else. */
export function tokensFromHost(workflowId: string, onUser: (user: Identity) => void): TokenSource {
  const visitor = recall("visitor") ?? crypto.getRandomValues(new Uint32Array(8)).join("-");
  let held: Held | undefined;
  let renewing: Promise<string> | undefined;

  function asVisitor(): Held {
    keep("visitor", visitor);
    const token = `visitor.${workflowId}.${visitor}`;
    const name = `visitor:${visitor.split("-")[0]}`;
    return { token, name, isVisitor: true, renewAt: Date.now() + VISITOR_MS };
  }

  async function renew(): Promise<string> {
    const token = await askForToken();
    const before = held;
    held = token === null ? asVisitor() : read(token);
    if (before?.name === held.name) return held.token;
    onUser({ name: held.name, isVisitor: held.isVisitor });
    // What one user began must not be sent as the next.
    if (before) throw new ApiError(401, "user_changed", "You were signed out of this site.");
    return held.token;
  }

  return async (refused) => {
    if (held && held.token !== refused && Date.now() < held.renewAt) return held.token;
    return (renewing ??= renew().finally(() => (renewing = undefined)));
  };
}

function read(token: string): Held {
  try {
    const { sub, email, exp = 0 } = decodeJwt(token);
    const name = JSON.stringify([sub, email]);
    return { token, name, isVisitor: false, renewAt: exp * 1000 - MARGIN_MS };
  } catch {
    throw signInFailure("What it gave is not a JSON Web Token.");
  }
}
