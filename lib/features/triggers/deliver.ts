import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import { parseRequest } from "@/lib/core/parse";
import type { TriggerType } from "@/lib/core/trigger-types";
import type { DeliveryRules } from "@/lib/core/workflow/trigger-definition";
import { deliveryOf } from "@/lib/core/workflow/triggers";
import { engine, LONGEST_WAIT_MS } from "@/lib/engine/handle";
import { readExecution } from "@/lib/features/executions/read";
import { prisma } from "@/lib/platform/db/client";
import type { Trigger } from "@/lib/platform/db/generated/client";
import { parseBody, readRawBody } from "./delivery-body";
import { DeliveryInput } from "./delivery-input";
import { checkSignature, claimedSignatures, SIGNATURE_HEADER, signingSecret } from "./signature";
import { skipColumns, startTriggeredRun } from "./start-run";
import { publishedOf } from "./sync";
import { hashOfToken } from "./token";
import type { DeliveryView } from "./views";

const PRIVATE_HEADER = /authorization|cookie|token|secret|password|api-?key|^x-switchboard-/;

/** Open to other keys, as some senders add their own. */
export const deliveryQuerySchema = z.object({
  wait: z
    .enum(["true", "false"])
    .optional()
    .describe("Holds the reply until the run is final or waiting, 60 seconds at most."),
});

type Hook = Trigger & DeliveryRules & { type: TriggerType; projectId: string };

/** The token is the caller's whole authority. */
export async function deliver(
  token: string,
  request: Request,
  query: Record<string, string>,
): Promise<DeliveryView> {
  const hook = await findHook(token);
  const { wait } = parseRequest(deliveryQuerySchema, query);
  const note = (data: Partial<Trigger>): Promise<unknown> =>
    prisma().trigger.updateMany({ where: { workflowId: hook.workflowId, id: hook.id }, data });
  const { run, isRepeat } = await start(hook, token, request).catch(async (error: unknown) => {
    if (error instanceof RequestError) await note(skipColumns(new Date(), error.message));
    throw error;
  });
  if (!isRepeat) await note({ lastRunId: run.id });
  if (wait !== "true") return { id: run.id, status: run.status };

  if (run.status === "running" || run.status === "queued")
    await engine().waitWhileRunning(run.id, LONGEST_WAIT_MS, request.signal);
  const { id, status, output, error } = await readExecution(run.id);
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
): Promise<{ run: ExecutionView; isRepeat: boolean }> {
  if (!hook.enabled) throw new RequestError(409, "trigger_off", "The webhook is switched off.");
  const { headers } = request;
  const { type, dedupeHeader } = hook;
  const raw = await verifiedBody(hook, request);
  const input = new DeliveryInput(hook.projectId);
  let isRepeat = true;
  try {
    const run = await startTriggeredRun(hook, {
      type,
      name: (dedupeHeader && headers.get(dedupeHeader)) || null,
      headers: publicHeaders(headers, token),
      input: async (rules) => {
        isRepeat = false;
        return input.from(await parseBody(headers.get("content-type") ?? "", raw), rules);
      },
    });
    return { run, isRepeat };
  } finally {
    await input.discardUnused();
  }
}

async function verifiedBody({ credential, projectId }: Hook, request: Request): Promise<Buffer[]> {
  if (!credential) return readRawBody(request);
  const claimed = claimedSignatures(request.headers);
  const secret = await signingSecret(projectId, credential);
  const raw = await readRawBody(request);
  checkSignature(claimed, secret, raw);
  return raw;
}

/** A proxy may repeat the address, and so the token, in a header of its own. */
function publicHeaders(headers: Headers, token: string): Record<string, string> {
  const kept = [...headers].filter(
    ([name, value]) =>
      !PRIVATE_HEADER.test(name) && !SIGNATURE_HEADER.test(name) && !value.includes(token),
  );
  return Object.fromEntries(kept);
}
