import { StepError } from "@/lib/core/errors";
import { own } from "@/lib/core/json";
import type { EffectContext, NodeContext, Tries } from "@/lib/core/node-context";
import type { OutsideCall } from "@/lib/core/outside-call";
import {
  isSealed,
  mayWriteOutside,
  nodeNotStubbed,
  notRecorded,
  notStubbed,
} from "@/lib/core/rehearsal";
import { derivedId } from "@/lib/platform/ids";
import { hashFingerprint, placeOf } from "../records/fingerprint";
import type { StepRecord } from "../records/step-record";
import { takeRecorded, type CallResult } from "../records/take-recorded";

/** `context.call` for one try of a step. */
export function outsideCaller(
  { run, nodeId, stepId, checkpoint, observe }: EffectContext,
  record: StepRecord,
  tries: Tries,
): NodeContext["call"] {
  const { rehearsal } = run;
  let hasCalled = false;

  /** A test's stub, or the result that the replayed run got. */
  async function substitute(
    { tool }: OutsideCall,
    fingerprint: string,
  ): Promise<CallResult | null> {
    if (rehearsal?.kind !== "replay") {
      const stub = tool && own(rehearsal?.tools ?? {}, tool.name);
      return stub ? { output: stub.output, error: null } : null;
    }
    const wanted = {
      replayId: rehearsal.id,
      counterparts: rehearsal.counterparts,
      fingerprint,
      place: placeOf(run.workflowId, nodeId),
      taker: derivedId(stepId, tool ? `${record.label} ${tool.spanKey}` : "", fingerprint),
    };
    return observe("recorded", () => takeRecorded(wanted, run.id));
  }

  function refusal({ action, tool }: OutsideCall): StepError {
    const sentence = `"${nodeId}" would ${action}`;
    if (rehearsal?.kind !== "test") return notRecorded(sentence);
    return tool ? notStubbed(sentence, `"${tool.name}"`) : nodeNotStubbed({ nodeId, run }, action);
  }

  return async (call, effect) => {
    const { name, writes, tool } = call;
    // A replay could not tell which of two calls the step's output belongs to.
    if (!tool && hasCalled) throw new Error(`"${nodeId}" made a second outside call in one step.`);
    hasCalled ||= !tool;
    const fingerprint = hashFingerprint(call.fingerprint);

    if (!mayWriteOutside(rehearsal)) {
      const result = await substitute(call, fingerprint);
      if (result) {
        const source = rehearsal?.kind === "test" ? "stubbed" : "recorded";
        record.noteCall({ source }, tool?.spanKey);
        if (!result.error) return { output: result.output };
        // It is how the last of the earlier step's tries ended.
        if (!tool) tries.stop();
        throw new StepError(result.error.code, result.error.message);
      }
      if (writes || isSealed(rehearsal)) throw refusal(call);
    }

    record.noteCall({ fingerprint }, tool?.spanKey);
    if ("inParts" in effect) return { output: await effect.inParts() };
    if (!tool) return { output: await checkpoint(name, effect) };
    // Runs in flight hold a tool's result in this shape.
    return checkpoint(name, async (attempt) => ({ output: await effect(attempt), error: null }));
  };
}
