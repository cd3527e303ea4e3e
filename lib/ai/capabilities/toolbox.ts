import type { Approval, CallSpanData } from "@/lib/core/call-span";
import { StepError } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import type { ToolCall, ToolMessage, ToolSpec } from "@/lib/core/model";
import type { Ending, NodeContext, Span } from "@/lib/core/node-context";
import { callStub, notStubbed } from "@/lib/core/rehearsal";
import { reachedFiles } from "@/lib/files/stored/run-files";
import { throughOutage } from "@/lib/platform/db/outage";
import { loadSnapshots, type Snapshot } from "@/lib/projects/snapshots";
import { admit, fileIdsIn, type Capability, type Refusal } from "./admission";
import { askApproval } from "./approval";
import { resultOf, showResult } from "./call-record";
import type { Offered } from "./selection";
import { toolOf } from "./tool";

export interface CallLimits {
  /** Children that the whole loop may start. */
  maxCalls: number;
  childTimeoutMs: number | null;
}

export interface FinishedCall {
  tool_name: string;
  succeeded: boolean;
  /** As much of it as the model was shown. */
  result: string;
}

export interface Toolbox {
  /** The calls that started a child, in that order. It grows with each turn. */
  finished: FinishedCall[];
  /** The same list until `add` makes a longer one. */
  readonly tools: ToolSpec[];
  /** Makes further workflows callable. No call may be in flight. */
  add(more: Offered): Promise<void>;
  /** The sample requests of a tool's workflow. */
  examplesOf(name: string): string[];
  /**
   * Runs the calls of one turn at the same time. Each gets exactly one result, in their order.
   * It may take a checkpoint as it begins, so none may be in flight then.
   */
  call(calls: ToolCall[], turn: number): Promise<ToolMessage[]>;
  /** Whether its workflow is meant to be polled. */
  isRepeatable(call: ToolCall): boolean;
  /** Leaves the audit row of a call that got its earlier result, and did not run. */
  recordRepeat(call: ToolCall, turn: number, index: number): void;
}

const REPEATED: Refusal = {
  code: "repeated_call",
  message: "It repeats a call of the turn before, so the model was given that result again.",
};

/** `signal` cancels the children that are still going. */
export async function openToolbox(
  first: Offered,
  limits: CallLimits & { hasBlackboard: boolean },
  context: NodeContext,
  signal: AbortSignal,
): Promise<Toolbox> {
  const selection = { links: first.links, approvals: first.approvals };
  const capabilities = await loadCapabilities(first);
  const listTools = (): ToolSpec[] => [...capabilities.values()].map(({ tool }) => tool);
  let listed = listTools();
  const finished: FinishedCall[] = [];
  const results = new Map<string, FinishedCall>();
  const count = context.tries.carry("calls", { admitted: 0, rejected: 0 });

  // Everything before the first await runs in the order of the calls, so earlier ones win the budget.
  async function callOne(
    call: ToolCall,
    turn: number,
    key: string,
    files: FileValue[],
  ): Promise<ToolMessage> {
    const capability = capabilities.get(call.name);
    const stub = capability && callStub(context.run.rehearsal, capability.pin.workflow_id);
    let approval: Approval | undefined;
    const audit = (
      status: Span["status"],
      outcome: Partial<CallSpanData>,
      childKey?: string,
    ): void => {
      const data = { ...auditRow(call, turn, capability), approval, ...outcome };
      const origin = stub && childKey ? { source: "stubbed" as const } : { childKey };
      context.record.span({ key, kind: "call", name: call.name, status, ...origin, data });
    };
    const budget = { started: count.admitted - count.rejected, maxCalls: limits.maxCalls };
    const admission = admit(call, capabilities, budget, context.run, files);
    if ("code" in admission) {
      audit("refused", { error: admission });
      return refusalMessage(call, admission);
    }
    const number = ++count.admitted;
    const artifactId = limits.hasBlackboard ? `${context.label}-${number}` : null;
    if (!stub && selection.approvals?.includes(admission.pin.workflow_id)) {
      if (context.run.rehearsal?.kind === "test") {
        const effect = `The call of ${call.name} would ask a person for approval`;
        const { code, message } = notStubbed(effect, "that workflow, by its slug");
        context.record.warn({ code, message });
        audit("refused", { error: { code, message } });
        return { role: "tool", tool_call_id: call.id, content: message, failed: true };
      }
      // Before any await, so that the rows stand in the order of the calls.
      audit("waiting", {});
      const note = (asked: Approval): void => audit("waiting", { approval: asked });
      const request = { ...admission, key, toolName: call.name, signal, note };
      approval = await askApproval(request, context);
      if (approval.status !== "approved") {
        // The next turn has the budget back. This one was admitted before anybody decided.
        count.rejected += 1;
        const refusal = notApproved(call, approval);
        audit("refused", { error: refusal });
        return refusalMessage(call, refusal);
      }
    }
    audit("running", {}, key);
    const ending: Ending = stub
      ? { status: "succeeded", output: stub.output, error: null }
      : await context.runChild({
          ...admission,
          key,
          links: selection.links,
          trigger: "agent",
          timeoutMs: limits.childTimeoutMs,
          signal,
        });
    const { shown, content, isCut, value } = showResult(call.name, resultOf(ending), artifactId);
    const succeeded = ending.status === "succeeded";
    const output = isCut && !artifactId ? null : ending.output;
    audit(ending.status, { output, error: ending.error, artifact_id: artifactId }, key);
    results.set(key, { tool_name: call.name, succeeded, result: shown });
    return { role: "tool", tool_call_id: call.id, content, value, failed: !succeeded };
  }

  return {
    finished,
    get tools() {
      return listed;
    },
    add: async (more) => {
      if (more.visible.length === 0) return;
      for (const entry of await loadCapabilities(more)) capabilities.set(...entry);
      selection.links = { ...selection.links, ...more.links };
      selection.approvals = [...(selection.approvals ?? []), ...(more.approvals ?? [])];
      listed = listTools();
    },
    examplesOf: (name) => capabilities.get(name)?.examples ?? [],
    call: async (calls, turn) => {
      // One look for the whole turn, before any child can end and hand up a file.
      const ids = calls.flatMap((call) => fileIdsIn(call, capabilities.get(call.name)));
      const files =
        ids.length > 0 ? await context.observe("files", () => reachedFiles(context.run, ids)) : [];
      const keyAt = (index: number): string => `call:${turn}:${index}`;
      const messages = await Promise.all(
        calls.map((call, index) => callOne(call, turn, keyAt(index), files)),
      );
      finished.push(...calls.flatMap((_call, index) => results.get(keyAt(index)) ?? []));
      return messages;
    },
    isRepeatable: ({ name }) => capabilities.get(name)?.isRepeatable ?? false,
    recordRepeat: (call, turn, index) => {
      const data = { ...auditRow(call, turn, capabilities.get(call.name)), error: REPEATED };
      const key = `repeat:${turn}:${index}`;
      context.record.span({ key, kind: "call", name: call.name, status: "refused", data });
    },
  };
}

const tools = new WeakMap<Snapshot, ToolSpec>();

async function loadCapabilities({ visible }: Offered): Promise<Map<string, Capability>> {
  const snapshots = await throughOutage(() => loadSnapshots(visible.map((it) => it.snapshot_id)));
  const entries = visible.map(({ tool_name, rank: _rank, ...pin }): [string, Capability] => {
    const snapshot = snapshots.get(pin.snapshot_id);
    if (!snapshot?.graph) {
      throw new StepError(
        "configuration_error",
        `The pinned version of "${pin.workflow_name}" no longer validates.`,
      );
    }
    const { inputSchema } = snapshot.graph;
    const kept = tools.get(snapshot);
    const tool = kept?.name === tool_name ? kept : toolOf(tool_name, snapshot, inputSchema);
    tools.set(snapshot, tool);
    return [
      tool_name,
      {
        pin,
        inputSchema,
        tool,
        examples: snapshot.examples,
        isRepeatable: snapshot.document.repeatable === true,
      },
    ];
  });
  return new Map(entries);
}

function auditRow(call: ToolCall, turn: number, capability: Capability | undefined): CallSpanData {
  return {
    call_id: call.id,
    turn,
    workflow_id: capability?.pin.workflow_id ?? null,
    workflow_name: capability?.pin.workflow_name ?? null,
    version: capability?.pin.version ?? null,
    arguments: call.arguments,
    output: null,
    artifact_id: null,
    error: null,
  };
}

function notApproved({ name }: ToolCall, { status }: Approval): Refusal {
  if (status !== "rejected")
    return { code: "cancelled", message: `${name} was not run: nobody approved it in time.` };
  const message = `${name} was not run: the person who was asked to approve this call rejected it. Do not repeat it. Tell the user, or go on without it.`;
  return { code: "rejected", message };
}

function refusalMessage(call: ToolCall, { message }: Refusal): ToolMessage {
  return { role: "tool", tool_call_id: call.id, content: message, failed: true };
}
