import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import { storableText } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { isFinal } from "@/lib/core/run";
import type { TriggerType } from "@/lib/core/trigger-types";
import type { DeliveryRules } from "@/lib/core/workflow/trigger-definition";
import { deliveryOf } from "@/lib/core/workflow/triggers";
import { engine, LONGEST_WAIT_MS } from "@/lib/engine/handle";
import { readExecution } from "@/lib/features/executions/read";
import { prisma } from "@/lib/platform/db/client";
import type { Trigger } from "@/lib/platform/db/generated/client";
import { parseBody, readRawBody, type DeliveryBody } from "./delivery-body";
import { DeliveryInput } from "./delivery-input";
import { outputReply } from "./output-reply";
import { readSending, type Sending } from "./senders";
import { SIGNATURE_HEADER, signatureCheck, signingSecret } from "./signature";
import { skipColumns, startTriggeredRun } from "./start-run";
import { publishedOf } from "./sync";
import { hashOfToken } from "./token";
import type { DeliveryView } from "./views";

const PRIVATE_HEADER = /authorization|cookie|token|secret|password|api[-_]?key|^x-switchboard-/;

/** Open to other keys, as some senders add their own. */
export const deliveryQuerySchema = z.object({
  wait: z
    .enum(["true", "false"])
    .optional()
    .describe("Holds the reply until the run is final or waiting, 60 seconds at most."),
});

type Hook = Trigger & DeliveryRules & { type: TriggerType; projectId: string };

/** A run, or the reply to a sender's test of the address. */
type Outcome =
  { run: ExecutionView; isRepeat: boolean; wantsEmptyReply?: boolean } | { handshake: object };

/** The token is the caller's whole authority. */
export async function deliver(
  token: string,
  request: Request,
  query: Record<string, string>,
): Promise<DeliveryView | Response> {
  const hook = await findHook(token);
  const { wait } = parseRequest(deliveryQuerySchema, query);
  const note = (data: Partial<Trigger>): Promise<unknown> =>
    prisma().trigger.updateMany({ where: { workflowId: hook.workflowId, id: hook.id }, data });
  const outcome = await start(hook, token, request, query).catch(async (error: unknown) => {
    if (error instanceof RequestError) await note(skipColumns(new Date(), error.message));
    throw error;
  });
  if ("handshake" in outcome) return Response.json(outcome.handshake);
  const { run, isRepeat, wantsEmptyReply } = outcome;
  if (!isRepeat) await note({ lastRunId: run.id });
  if (wait !== "true" && !hook.repliesWithOutput)
    return wantsEmptyReply ? new Response(null) : { id: run.id, status: run.status };

  if (run.status === "running" || run.status === "queued")
    await engine().waitWhileRunning(run.id, LONGEST_WAIT_MS, request.signal);
  const ended = await readExecution(run.id);
  const { id, status, output, error } = ended;
  if (hook.repliesWithOutput) return isFinal(status) ? outputReply(ended) : { id, status };
  return { id, status, output, error: error && { code: error.code, message: error.message } };
}

async function findHook(token: string): Promise<Hook> {
  const row = await prisma().trigger.findUnique({
    where: { tokenHash: hashOfToken(token) },
    include: { workflow: { select: { projectId: true } } },
  });
  const trigger = row && publishedOf(row);
  const rules = deliveryOf(trigger);
  if (!row || !trigger || !rules) throw notFound("webhook");
  return { ...row, ...rules, type: trigger.type, projectId: row.workflow.projectId };
}

async function start(
  hook: Hook,
  token: string,
  request: Request,
  query: Record<string, string>,
): Promise<Outcome> {
  if (!hook.enabled) throw new RequestError(409, "trigger_off", "The webhook is switched off.");
  const { headers } = request;
  const { type, dedupeHeader, signature } = hook;
  const raw = await verifiedBody(hook, request);
  const parse = (): Promise<DeliveryBody> => parseBody(headers.get("content-type") ?? "", raw);
  const sending: Partial<Sending> = signature ? readSending(signature, headers, await parse()) : {};
  if (sending.handshake) return { handshake: sending.handshake };
  const input = new DeliveryInput(hook.projectId, headers);
  let isRepeat = true;
  try {
    const run = await startTriggeredRun(hook, {
      type,
      name: (dedupeHeader ? headers.get(dedupeHeader) : sending.eventId) || null,
      headers: withoutPrivate([...headers], token),
      query: withoutPrivate(
        Object.entries(query).filter(([name]) => name !== "wait"),
        token,
      ),
      input: async (rules) => {
        isRepeat = false;
        return input.from(sending.body ?? (await parse()), rules);
      },
    });
    return { run, isRepeat, wantsEmptyReply: sending.wantsEmptyReply };
  } finally {
    await input.handOverFiles();
  }
}

async function verifiedBody(
  { credential, signature, projectId }: Hook,
  request: Request,
): Promise<Buffer[]> {
  if (!credential) return readRawBody(request);
  const check = signatureCheck(signature, request.headers);
  const secret = await signingSecret(projectId, credential);
  const raw = await readRawBody(request);
  check(secret, raw);
  return raw;
}

/** A proxy may repeat the address, and so the token, in a header of its own. */
function withoutPrivate(entries: [string, string][], token: string): Record<string, string> {
  const isPrivate = (name: string): boolean =>
    PRIVATE_HEADER.test(name) || SIGNATURE_HEADER.test(name);
  const kept = entries.filter(
    ([name, value]) => !isPrivate(name.toLowerCase()) && !value.includes(token),
  );
  return Object.fromEntries(kept.map(([name, value]) => [storableText(name), storableText(value)]));
}
