// The store behind `Idempotency-Key`. A row with no status is a claim: its request is being answered.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, RequestError } from "@/lib/core/errors";
import { database } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";
import { decrypt, encrypt } from "@/lib/platform/egress/encryption";
import { log } from "@/lib/platform/settings/log";

const KEPT_FOR = "24 hours";
const RENEWAL_MS = 5000;
/** A claim that has not been renewed for this long belongs to a process that is gone. */
const ABANDONED_AFTER = "30 seconds";
/** Long enough for a claim to be found abandoned. */
const LONGEST_WAIT_MS = 40_000;
const LONGEST_PAUSE_MS = 500;

export interface KeptReply {
  requestHash: string;
  status: number;
  body: string;
}

interface Row {
  request_hash: string;
  status: number | null;
  body: string | null;
  abandoned: boolean;
}

/** Waits for an earlier request under the id, and gives its reply. Null when this one is to be done. */
export async function takeTurn(id: string, signal?: AbortSignal): Promise<KeptReply | null> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const found = await claimReply(id);
    if (found === "claimed") return null;
    if (typeof found === "object") return found;
    if (found === "abandoned") {
      const message =
        "The first try at this request was interrupted, and may have taken effect. Check before you send it as a new request.";
      throw new RequestError(409, "request_interrupted", message);
    }
    if (signal?.aborted || Date.now() > deadline) {
      const message = "The first try at this request is still being answered. Try again.";
      throw new RequestError(409, "request_in_progress", message);
    }
    await sleep(pause);
  }
}

/** Claims the id for the caller, or says what became of the request that did. */
async function claimReply(
  id: string,
): Promise<KeptReply | "claimed" | "in_progress" | "abandoned"> {
  const { pool } = database();
  await pool.query("DELETE FROM kept_replies WHERE created_at < now() - $1::interval", [KEPT_FOR]);
  const { rowCount } = await pool.query(
    "INSERT INTO kept_replies (id, request_hash) VALUES ($1, '') ON CONFLICT DO NOTHING",
    [id],
  );
  if (rowCount) return "claimed";
  const { rows } = await pool.query<Row>(
    `SELECT request_hash, status, body, created_at < now() - $2::interval AS abandoned
     FROM kept_replies WHERE id = $1`,
    [id, ABANDONED_AFTER],
  );
  const [row] = rows;
  if (!row?.status) return row?.abandoned ? "abandoned" : "in_progress";
  return { requestHash: row.request_hash, status: row.status, body: decrypt(row.body ?? "", id) };
}

/** Renews the claim until the returned function is called. */
export function holdClaim(id: string): () => void {
  const statement = "UPDATE kept_replies SET created_at = now() WHERE id = $1";
  const renewal = setInterval(() => database().pool.query(statement, [id]).catch(warn), RENEWAL_MS);
  renewal.unref();
  return () => clearInterval(renewal);
}

export async function keepReply(id: string, reply: KeptReply): Promise<void> {
  const statement =
    "UPDATE kept_replies SET request_hash = $2, status = $3, body = $4 WHERE id = $1";
  const values = [id, reply.requestHash, reply.status, encrypt(reply.body, id)];
  await throughOutage(() => database().pool.query(statement, values));
}

export async function releaseClaim(id: string): Promise<void> {
  const statement = "DELETE FROM kept_replies WHERE id = $1 AND status IS NULL";
  await throughOutage(() => database().pool.query(statement, [id])).catch(warn);
}

function warn(error: unknown): void {
  log().warn(`The claim on an Idempotency-Key could not be updated: ${messageOf(error)}`);
}
