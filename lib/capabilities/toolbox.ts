import { StepError } from "@/lib/contract/errors";
import { fence } from "@/lib/contract/fence";
import { cutText, type JsonObject } from "@/lib/contract/json";
import type { ToolCall, ToolMessage, ToolSpec } from "@/lib/contract/model";
import type { Ending, NodeContext, Span } from "@/lib/contract/node-context";
import { throughOutage } from "@/lib/db/outage";
import { loadSnapshots } from "@/lib/projects/snapshots";
import { admit, type Capability, type Refusal } from "./admission";
import type { CallSpanData } from "./call-record";
import type { Selection } from "./selection";
import { toolOf } from "./tool";

const MAX_RESULT_LENGTH = 20_000;

export interface CallLimits {
  /** Children that the whole loop may start. */
  maxCalls: number;
  childTimeoutMs: number | null;
}

export interface Toolbox {
  tools: ToolSpec[];
  /** Runs the calls of one turn at the same time. Each gets exactly one result, in their order. */
  call(calls: ToolCall[], turn: number): Promise<ToolMessage[]>;
}

/** `signal` cancels the children that are still going. */
export async function openToolbox(
  selection: Selection,
  limits: CallLimits,
  context: NodeContext,
  signal: AbortSignal,
): Promise<Toolbox> {
  const capabilities = await loadCapabilities(selection);
  let started = 0;

  // Everything before the first await runs in the order of the calls, so earlier ones win the budget.
  async function callOne(call: ToolCall, turn: number, key: string): Promise<ToolMessage> {
    const capability = capabilities.get(call.name);
    const audit = (
      status: Span["status"],
      outcome: Partial<CallSpanData>,
      childKey?: string,
    ): void => {
      const data = { ...auditRow(call, turn, capability), ...outcome };
      context.record.span({ key, kind: "call", name: call.name, status, childKey, data });
    };
    const budget = { started, maxCalls: limits.maxCalls };
    const admission = admit(call, capabilities, budget, context.run);
    if ("code" in admission) {
      audit("refused", { error: admission });
      return refusalMessage(call, admission);
    }
    started += 1;
    audit("running", {}, key);
    const ending = await context.runChild({
      ...admission,
      key,
      links: selection.links,
      trigger: "agent",
      timeoutMs: limits.childTimeoutMs,
      signal,
    });
    audit(ending.status, { output: ending.output, error: ending.error }, key);
    return resultMessage(call, ending);
  }

  return {
    tools: [...capabilities.values()].map(({ tool }) => tool),
    call: (calls, turn) =>
      Promise.all(calls.map((call, index) => callOne(call, turn, `call:${turn}:${index}`))),
  };
}

async function loadCapabilities({ visible }: Selection): Promise<Map<string, Capability>> {
  const snapshots = await throughOutage(() => loadSnapshots(visible.map((it) => it.snapshot_id)));
  const entries = visible.map(({ tool_name, ...pin }): [string, Capability] => {
    const snapshot = snapshots.get(pin.snapshot_id);
    if (!snapshot?.graph) {
      throw new StepError(
        "configuration_error",
        `The pinned version of "${pin.workflow_name}" no longer validates.`,
      );
    }
    const { inputSchema } = snapshot.graph;
    return [tool_name, { pin, inputSchema, tool: toolOf(tool_name, snapshot, inputSchema) }];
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

function refusalMessage(call: ToolCall, { message }: Refusal): ToolMessage {
  return { role: "tool", tool_call_id: call.id, content: message, failed: true };
}

function resultMessage(call: ToolCall, { status, output, error }: Ending): ToolMessage {
  const failure: JsonObject | null = error && {
    status,
    error: { code: error.code, message: error.message },
  };
  const whole = JSON.stringify(failure ?? output);
  const shown = cutText(whole, MAX_RESULT_LENGTH);
  const more =
    shown.length < whole.length
      ? `\nThis is the first ${shown.length} of ${whole.length} characters. To see another part, call the capability with narrower arguments.`
      : "";
  return {
    role: "tool",
    tool_call_id: call.id,
    content: fence(call.name, shown) + more,
    failed: failure !== null,
  };
}
