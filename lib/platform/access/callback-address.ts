// The address at which another system ends a Wait. It is signed, so nothing is stored until it is called.
import { createHmac, hkdfSync, timingSafeEqual } from "node:crypto";
import type { RunFacts } from "@/lib/core/node-context";
import { derivedId } from "@/lib/platform/ids";
import { settings } from "@/lib/platform/settings/settings";

/** The status of a wait that its callback has ended. */
export const CALLED = "called";

export function callbackWaitId(runId: string, nodeId: string): string {
  return derivedId(runId, nodeId, "callback");
}

function tokenOf(runId: string, waitId: string): string {
  const key = hkdfSync("sha256", settings().secret, "", "switchboard callbacks", 32);
  const signed = `${runId}.${waitId}`;
  return `${signed}.${createHmac("sha256", Buffer.from(key)).update(signed).digest("base64url")}`;
}

export function callbackAddress({ id, rehearsal }: RunFacts, nodeId: string): string {
  // A replay finds the request that handed the address out only if it is the same.
  const original =
    rehearsal?.kind === "replay" && !rehearsal.live && rehearsal.counterparts?.at(-1);
  const runId = original || id;
  return `${settings().url}/api/callbacks/${tokenOf(runId, callbackWaitId(runId, nodeId))}`;
}

export function readCallbackToken(token: string): { runId: string; waitId: string } | null {
  const [runId = "", waitId = ""] = token.split(".");
  const [given, right] = [Buffer.from(token), Buffer.from(tokenOf(runId, waitId))];
  return given.length === right.length && timingSafeEqual(given, right) ? { runId, waitId } : null;
}
