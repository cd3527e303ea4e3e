// A stored record as a span, in the words of OpenTelemetry's GenAI semantic conventions.
import { kindOf } from "@/lib/nodes/definitions";
import type { RunRecord, SpanRecord, StepRecord, StoredRecord } from "./records";

export interface Described {
  record: StoredRecord;
  /** The id of the record above it. */
  parentId: string | null;
  name: string;
  /** It is a request to another system. */
  isClient?: boolean;
  /** One that is null or undefined is not sent. */
  attributes: Record<string, string | number | string[] | null | undefined>;
}

const TOOL_CALLS = ["call", "mcp", "query", "recall", "knowledge", "gap"];

export function describeRun(run: RunRecord): Described {
  return {
    record: run,
    parentId: run.caller_id,
    name: `invoke_workflow ${run.workflow_name}`,
    attributes: {
      "gen_ai.operation.name": "invoke_workflow",
      "gen_ai.workflow.name": run.workflow_name,
      "switchboard.project.id": run.project_id,
      "switchboard.workflow.id": run.workflow_id,
      "switchboard.workflow.version": run.version,
      "switchboard.trigger": run.trigger,
      "switchboard.waited_ms": Math.round(run.waited_ms),
    },
  };
}

export function describeStep(step: StepRecord): Described {
  const isAgent = kindOf(step.type).agent !== undefined;
  return {
    record: step,
    parentId: step.parent_step_id ?? step.execution_id,
    name: `${isAgent ? "invoke_agent" : step.type} ${step.node_id}`,
    attributes: {
      ...(isAgent && {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": step.node_id,
      }),
      "switchboard.node.id": step.node_id,
      "switchboard.node.type": step.type,
      "switchboard.attempts": step.attempts,
      "switchboard.source": step.source,
    },
  };
}

export function describeSpan(span: SpanRecord): Described {
  const { attributes, ...rest } = operationOf(span);
  return {
    ...rest,
    record: span,
    parentId: span.step_id,
    attributes: { ...attributes, "switchboard.kind": span.kind, "switchboard.source": span.source },
  };
}

type Operation = Omit<Described, "record" | "parentId">;

function operationOf(span: SpanRecord): Operation {
  if (span.kind === "model") return chat(span);
  return TOOL_CALLS.includes(span.kind) ? toolCall(span) : { name: span.kind, attributes: {} };
}

function chat(span: SpanRecord): Operation {
  const isOffline = span.model?.offline;
  return {
    name: `chat ${span.name}`,
    isClient: !isOffline,
    attributes: {
      "gen_ai.operation.name": "chat",
      // Every connection speaks OpenAI's protocol, whoever serves it.
      "gen_ai.provider.name": isOffline ? "switchboard" : "openai",
      "gen_ai.request.model": span.name,
      "gen_ai.usage.input_tokens": span.input_tokens,
      "gen_ai.usage.output_tokens": span.output_tokens,
      "gen_ai.response.finish_reasons": span.finish_reason && [span.finish_reason],
      "switchboard.connection.name": span.model?.connection_name,
      "switchboard.purpose": span.purpose,
      "switchboard.cost": span.cost,
    },
  };
}

function toolCall(span: SpanRecord): Operation {
  const name = toolNameOf(span);
  return {
    name: `execute_tool ${name}`,
    attributes: {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": name,
      "gen_ai.tool.type": "function",
      "gen_ai.tool.call.id": span.call_id,
    },
  };
}

/** Never a user's words: a query tool is named after an attached file, and an unknown one by the model. */
function toolNameOf({ kind, name, is_known }: SpanRecord): string {
  if (kind === "query") return "__query";
  return is_known || ["recall", "knowledge", "gap"].includes(kind) ? name : "unknown";
}
