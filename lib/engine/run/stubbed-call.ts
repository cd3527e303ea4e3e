import type { CallSpanData } from "@/lib/core/call-span";
import type { DetachedChildRequest, Ending } from "@/lib/core/node-context";
import { callStub } from "@/lib/core/rehearsal";
import type { Journal } from "../records/journal";
import type { StepRecord } from "../records/step-record";

/** Null unless a test stubs the child's workflow. Then no child runs, and a span tells of the call. */
export function stubbedCall(
  journal: Journal,
  step: StepRecord,
  { key, pin, input }: DetachedChildRequest,
): Promise<Ending> | null {
  const stub = callStub(journal.run.rehearsal, pin.workflow_id);
  if (!stub) return null;
  const { output } = stub;
  const data: CallSpanData = {
    call_id: key,
    turn: 1,
    workflow_id: pin.workflow_id,
    workflow_name: pin.workflow_name,
    version: pin.version,
    arguments: input,
    output,
    artifact_id: null,
    error: null,
  };
  const name = pin.workflow_name;
  step.span({ key, kind: "call", name, status: "succeeded", source: "stubbed", data });
  const written = journal.isFull ? journal.write() : Promise.resolve();
  return written.then(() => ({ status: "succeeded", output, error: null }));
}
