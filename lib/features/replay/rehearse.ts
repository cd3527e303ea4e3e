// What a test or a replay does in place of a call to an outside system.
import { StepError, type Warning } from "@/lib/core/errors";
import { own } from "@/lib/core/json";
import type { NodeContext, NodeResult } from "@/lib/core/node-context";
import {
  mayWriteOutside,
  nodeNotStubbed,
  notRecorded,
  notStubbed,
  type ResultSource,
} from "@/lib/core/rehearsal";
import { derivedId } from "@/lib/platform/ids";
import { placeOf } from "./fingerprint";
import { takeRecorded, type CallResult } from "./take-recorded";

interface NodeCall {
  fingerprint: string;
  /** Follows "would" in a refusal. */
  deed: string;
  isRead: boolean;
}

/** For a node that is one call. Null means that it is to make it. Throws a refusal, or the recorded failure. */
export async function rehearseNode(
  context: NodeContext,
  { fingerprint, deed, isRead }: NodeCall,
): Promise<NodeResult | null> {
  const { rehearsal } = context.run;
  if (mayWriteOutside(rehearsal)) return null;
  const recorded = await findRecorded(context, fingerprint, "");
  if (recorded) {
    context.record.source("recorded");
    if (!recorded.error) return { output: recorded.output };
    // It is how the last of the earlier step's tries ended.
    context.tries.stop();
    throw new StepError(recorded.error.code, recorded.error.message);
  }
  if (isRead) return null;
  if (rehearsal?.kind === "test") throw nodeNotStubbed(context, deed);
  throw notRecorded(`"${context.nodeId}" would ${deed}`);
}

/**
 * For an Agent's MCP tool. Null means that it is to be called. A refusal is also a warning on the
 * step, as the model may not mention it.
 */
export async function rehearseTool(
  context: NodeContext,
  { name, key, fingerprint }: { name: string; key: string; fingerprint: string },
): Promise<{ result: CallResult; source: ResultSource } | Warning | null> {
  const { rehearsal } = context.run;
  if (mayWriteOutside(rehearsal)) return null;
  const stub = rehearsal?.kind === "test" && own(rehearsal.tools ?? {}, name);
  if (stub) return { result: { output: stub.output, error: null }, source: "stubbed" };
  const result = await findRecorded(context, fingerprint, `${context.label} ${key}`);
  if (result) return { result, source: "recorded" };
  const deed = `"${context.nodeId}" would call the MCP tool ${name}`;
  const { code, message } =
    rehearsal?.kind === "test" ? notStubbed(deed, `"${name}"`) : notRecorded(deed);
  context.record.warn({ code, message });
  return { code, message };
}

/** `key` tells the step's calls apart. */
async function findRecorded(
  { run, nodeId, stepId, observe }: NodeContext,
  fingerprint: string,
  key: string,
): Promise<CallResult | null> {
  if (run.rehearsal?.kind !== "replay") return null;
  const wanted = {
    replayId: run.rehearsal.id,
    fingerprint,
    place: placeOf(run.workflowId, nodeId),
    taker: derivedId(stepId, key, fingerprint),
  };
  return observe("recorded", () => takeRecorded(wanted, run.id));
}
