import { RequestError, StepError } from "@/lib/core/errors";
import { MEGABYTE, overLimit } from "@/lib/core/limits";
import { parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { offload } from "@/lib/platform/offload/offload";
import { settings } from "@/lib/platform/settings/settings";
import { openSet } from "./access";
import { toContent, workflowsOf } from "./case-content";
import { storeCases } from "./store-cases";
import { importQuerySchema, type Added } from "./views";

const READING = { timeoutMs: 60_000, memoryBytes: 512 * MEGABYTE };

/** The file is received only once the actor is known to be a builder. */
export async function importCases(
  actor: Actor,
  setId: string,
  query: Record<string, string>,
  receive: () => Promise<Uint8Array>,
): Promise<Added> {
  const { set } = await openSet(actor, setId);
  const replace = parseRequest(importQuerySchema, query).replace === "true";
  const bytes = await receive();
  const { limits } = settings();
  if (bytes.length > limits.payloadBytes) throw overLimit("The file", limits, "payloadBytes");
  const { cases, notes } = await offload("readCases", bytes, READING).catch((error: unknown) => {
    if (!(error instanceof StepError)) throw error;
    throw new RequestError(422, error.code, `Nothing was imported. ${error.message}`);
  });
  const workflows = await workflowsOf(set.projectId);
  const given = cases.map(({ row, input }) => ({
    place: `row ${row}`,
    content: toContent(input, workflows, `In row ${row}: `),
  }));
  return { ...(await storeCases(set, given, { replace })), notes };
}
