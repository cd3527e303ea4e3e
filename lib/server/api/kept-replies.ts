// The store behind `Idempotency-Key`. A row with no status is a claim: its request is being answered.
import { database } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";
import { decrypt, encrypt } from "@/lib/platform/egress/encryption";

const KEPT_FOR = "24 hours";
export const RENEWAL_MS = 5000;
/** A claim that has not been renewed for this long belongs to a process that is gone. */
const ABANDONED_AFTER = "30 seconds";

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

/** Claims the id for the caller, or says what became of the request that did. */
export async function claimReply(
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

export async function renewClaim(id: string): Promise<void> {
  await database().pool.query("UPDATE kept_replies SET created_at = now() WHERE id = $1", [id]);
}

export async function keepReply(id: string, reply: KeptReply): Promise<void> {
  const statement =
    "UPDATE kept_replies SET request_hash = $2, status = $3, body = $4 WHERE id = $1";
  const values = [id, reply.requestHash, reply.status, encrypt(reply.body, id)];
  await throughOutage(() => database().pool.query(statement, values));
}

export async function releaseClaim(id: string): Promise<void> {
  const statement = "DELETE FROM kept_replies WHERE id = $1 AND status IS NULL";
  await throughOutage(() => database().pool.query(statement, [id]));
}
