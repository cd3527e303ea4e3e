import { rankRoster } from "@/lib/ai/capabilities/ranking";
import { unpackStandings, type PackedStandings } from "@/lib/ai/capabilities/roster";
import { offerOf, type Offered, type VisiblePin } from "@/lib/ai/capabilities/selection";
import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import { StepError, type Warning } from "@/lib/core/errors";
import { textOf } from "@/lib/core/json";
import type { ToolCall, ToolMessage, ToolSpec } from "@/lib/core/model";
import type { EffectContext } from "@/lib/core/node-context";
import { withOwnTools } from "./own-tools";
import type { RecallSpanData } from "./records";

export const SEARCH_TOOL: ToolSpec = {
  name: "__search_capabilities",
  description:
    "There are more capabilities than your tools. If none fits, search for one before you say that it is missing. What is found becomes a tool.",
  parameters: {
    type: "object",
    properties: { query: { type: "string", description: "What it should do, in a few words." } },
    required: ["query"],
  },
};

const FOUND_AT_ONCE = 8;
/** Providers take 128 tools, and the product adds a few of its own. */
export const MOST_CAPABILITIES = 100;
const MOST_SEARCHES_A_TURN = 5;

interface Findings {
  added: Offered;
  /** The tools that it had already, of the best matches. */
  known: string[];
  warning: Warning | null;
}

/** The toolbox with the search tool, which looks among the workflows that were pinned when the step began. */
export function withCapabilitySearch(
  toolbox: Toolbox,
  packed: PackedStandings,
  context: EffectContext,
  onFound: (pins: VisiblePin[]) => void,
): Toolbox {
  async function search(query: string): Promise<string> {
    const offered = new Set(toolbox.tools.map(({ name }) => name));
    const { added, known, warning } = await context.observe("search", () =>
      find(packed, query, offered),
    );
    if (warning) context.record.warn(warning);
    await toolbox.add(added);
    onFound(added.visible);
    const names = added.visible.map(({ tool_name }) => tool_name);
    const lines = [
      names.length > 0 && `Found, and now among your tools, best first: ${names.join(", ")}.`,
      known.length > 0 && `Already among your tools: ${known.join(", ")}.`,
      offered.size >= MOST_CAPABILITIES && "No more tools can be added. Use those that you have.",
    ];
    return (
      lines.filter(Boolean).join("\n") ||
      "Nothing was found. Try other words, or say that the capability is missing."
    );
  }

  async function searchEach(calls: ToolCall[], turn: number): Promise<ToolMessage[]> {
    const replies: ToolMessage[] = [];
    for (const [index, call] of calls.entries()) {
      const query = textOf(call.arguments.query).trim();
      const refusal =
        call.unusable ??
        (index >= MOST_SEARCHES_A_TURN
          ? `Search at most ${MOST_SEARCHES_A_TURN} times in a turn.`
          : null) ??
        (query ? null : "query must be text that says what the capability should do.");
      const content = refusal ?? (await search(query));
      const data: RecallSpanData = {
        call_id: call.id,
        turn,
        arguments: call.arguments,
        result: content,
      };
      const status = refusal ? "refused" : "succeeded";
      context.record.span({
        key: `capability-search:${turn}:${index}`,
        kind: "capability_search",
        name: call.name,
        status,
        data,
      });
      replies.push({ role: "tool", tool_call_id: call.id, content, failed: refusal !== null });
    }
    return replies;
  }

  const takes = ({ name }: ToolCall): boolean => name === SEARCH_TOOL.name;
  return withOwnTools(toolbox, { tools: [SEARCH_TOOL], takes, call: searchEach });
}

async function find(
  packed: PackedStandings,
  query: string,
  offered: Set<string>,
): Promise<Findings> {
  const unpacked = await unpackStandings(packed);
  if (!unpacked)
    throw new StepError("configuration_error", "The step's list of workflows is gone.");
  const { roster, standings } = unpacked;
  const allowed = Uint8Array.from(standings, (standing) => Number(typeof standing === "number"));
  const { order, scores, warning } = await rankRoster(roster, allowed, {
    request: query,
    isExact: true,
  });
  const nameAt = (position: number): string =>
    roster.entries[position]?.callable?.pin.tool_name ?? "";
  const matches = order.filter((position) => (scores[position] ?? 0) > 0);
  const room = Math.min(FOUND_AT_ONCE, MOST_CAPABILITIES - offered.size);
  const fresh = matches.filter((position) => !offered.has(nameAt(position))).slice(0, room);
  const known = matches
    .slice(0, FOUND_AT_ONCE)
    .map(nameAt)
    .filter((name) => offered.has(name));
  return { added: offerOf(roster, fresh, standings), known, warning };
}
