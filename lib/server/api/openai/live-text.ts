// A chat stream cannot take text back, so text goes out early only where it is sure to be the answer.
import type { AgentSettings } from "@/lib/ai/agent/config";
import type { TextPiece } from "@/lib/core/event-views";
import { hasFileFields } from "@/lib/core/workflow/file-fields";
import type { GraphNode } from "@/lib/core/workflow/graph";
import { derivedId } from "@/lib/platform/ids";
import type { Completion } from "./start-completion";

interface ToolSettings extends AgentSettings {
  tool_workflow_ids?: unknown[];
  collections?: unknown[];
  mcp_servers?: unknown[];
  max_capability_calls?: number;
}

/** What a model with tools writes may turn out to be a remark before a call. A table is a tool too. */
function writesOnlyItsAnswer({ type, config, retry, repeat, outgoing }: GraphNode): boolean {
  const settings = config as ToolSettings;
  const isPlain =
    type === "agent" || (type === "orchestrator" && settings.max_capability_calls === 0);
  if (!isPlain || retry || repeat || outgoing.length !== 1) return false;
  const { tool_workflow_ids, mcp_servers, attachments, output_fields, collections } = settings;
  const shaped = (outgoing[0]?.target.config as { output?: unknown }).output;
  return (
    !shaped &&
    [tool_workflow_ids, mcp_servers, attachments, output_fields, collections].every(
      (it) => Object.keys(it ?? {}).length === 0,
    )
  );
}

/** The step whose text may be passed on as it is written, if there is one. */
export function liveStepOf({ run, graph, request, hasFiles }: Completion): string | null {
  if (!graph || hasFiles || hasFileFields(graph.inputSchema)) return null;
  // An answer's marks are checked only once it is whole.
  if (graph.nodes.some(({ type }) => type === "knowledge_search")) return null;
  if (request.response_format?.type === "json_object") return null;
  const [last, ...others] = graph.nodes.filter(({ outgoing }) =>
    outgoing.some(({ target }) => target.endsRun),
  );
  const hasOneEnding =
    others.length === 0 &&
    graph.nodes.every((node) => !node.endsRun || node.definition.role === "end");
  return last && hasOneEnding && writesOnlyItsAnswer(last) ? derivedId(run.id, last.id) : null;
}

/** What has gone out of one step's text. */
export class SentText {
  private sent = "";
  private isRewritten = false;

  /** What to send for a piece. Nothing once the step has started again, as it does after a crash. */
  take({ offset, text }: Pick<TextPiece, "offset" | "text">): string {
    if (offset !== this.sent.length) this.isRewritten = true;
    if (this.isRewritten) return "";
    this.sent += text;
    return text;
  }

  /** What is left to send, or null if the answer does not begin with what has gone out. */
  restOf(answer: string): string | null {
    return answer.startsWith(this.sent) ? answer.slice(this.sent.length) : null;
  }
}
