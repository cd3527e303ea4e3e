import { charsetOf, decodeExactly } from "@/lib/core/decode-text";
import { notFound, RequestError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { exceededLimit } from "@/lib/core/limits";
import { engine } from "@/lib/engine/handle";
import { query } from "@/lib/engine/records/store";
import { CALLED, readCallbackToken } from "@/lib/platform/access/callback-address";
import { prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import { refuseIfHeld } from "@/lib/projects/hold";
import { parseBody, parseJson, readRawBody, tooLarge } from "./delivery-body";

// A callback may come before its step has begun, which then finds its wait closed already.
const STORE_EARLY = `
  INSERT INTO waits (id, execution_id, step_id, status, answer, closed_at)
  SELECT $1, id, '', $3, $4, $5 FROM executions WHERE id = $2 AND finished_at IS NULL FOR SHARE
  ON CONFLICT DO NOTHING RETURNING id`;

/** The token is the caller's whole authority. The first call counts, and a later one changes nothing. */
export async function callBack(token: string, request: Request): Promise<{ repeat: boolean }> {
  const { runId, waitId } = readCallbackToken(token) ?? {};
  if (!runId || !waitId) throw notFound("callback");
  await refuseIfHeld();
  const answer = await readBody(request);
  // The step's output holds it one level down.
  const exceeded = exceededLimit({ body: answer }, settings().limits);
  if (exceeded) throw tooLarge(exceeded);
  const early = await query(STORE_EARLY, [
    waitId,
    runId,
    CALLED,
    JSON.stringify(answer),
    new Date(),
  ]);
  if (early.length > 0 || (await engine().settle(waitId, { status: CALLED, answer })))
    return { repeat: false };
  if (await prisma().wait.count({ where: { id: waitId, status: CALLED } })) return { repeat: true };
  throw new RequestError(409, "wait_closed", "The run no longer waits for this callback.");
}

async function readBody(request: Request): Promise<Json> {
  const type = request.headers.get("content-type") ?? "";
  const raw = await readRawBody(request, { takesFile: false });
  if (/^text\/|^[^;]*xml/i.test(type)) return decodeExactly(Buffer.concat(raw), charsetOf(type));
  const body = await parseBody(type, raw);
  if ("json" in body) return body.json;
  if ("bytes" in body) return parseJson(decodeExactly(body.bytes, charsetOf(type)));
  if (body.files.length === 0) return Object.fromEntries(body.fields);
  throw new RequestError(
    422,
    "invalid_request",
    "A callback takes no files. Send their addresses.",
  );
}
