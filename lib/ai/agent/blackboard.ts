import { MAX_RESULT_LENGTH } from "@/lib/ai/capabilities/call-record";
import type { Artifact } from "@/lib/core/execution-views";
import { fence } from "@/lib/core/fence";
import { cutText, type JsonObject } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";
import { validateInput } from "@/lib/core/workflow/validate-input";

const MAX_HITS = 20;
const AROUND_A_HIT = 200;
const INDEX_PAGE = 100;

export const RECALL_TOOL: ToolSpec = {
  name: "__query_blackboard",
  description: "Reads an earlier result of this run that was cut short or summarised.",
  parameters: {
    type: "object",
    properties: {
      action: { type: "string", enum: ["list", "search", "read"] },
      query: { type: "string", maxLength: 200 },
      id: { type: "string" },
      offset: { type: "integer", minimum: 0 },
    },
  },
};

interface Query {
  action?: "list" | "search" | "read";
  query?: string;
  id?: string;
  offset?: number;
}

/** Answers one call of the recall tool. With no action, the other arguments tell which is meant. */
export function queryBlackboard(
  artifacts: Artifact[],
  given: JsonObject,
): { content: string; failed: boolean } {
  const checked = validateInput(RECALL_TOOL.parameters, given);
  if (!checked.ok) return refusal(checked.problems.map((problem) => problem.message).join(" "));
  const { action, query, id, offset = 0 } = checked.value as Query;
  const wanted = action ?? (query ? "search" : id ? "read" : "list");
  if (wanted === "list") return { content: blackboardIndex(artifacts, offset), failed: false };

  const named = artifacts.filter((artifact) => !id || artifact.id === id);
  if (wanted === "search")
    return query
      ? { content: search(named, query), failed: false }
      : refusal("A search needs a query.");
  const [artifact] = named;
  if (artifact && named.length === 1) return { content: page(artifact, offset), failed: false };
  return refusal(`Give the id of one of these results.\n${blackboardIndex(artifacts)}`);
}

function refusal(content: string): { content: string; failed: true } {
  return { content, failed: true };
}

export function blackboardIndex(artifacts: Artifact[], offset = 0): string {
  const lines = artifacts
    .slice(offset, offset + INDEX_PAGE)
    .map(({ id, tool_name, characters, ...artifact }) =>
      JSON.stringify({
        id,
        tool_name,
        arguments: cutText(JSON.stringify(artifact.arguments), 100),
        characters,
      }),
    );
  const more =
    offset + INDEX_PAGE < artifacts.length
      ? `\nThere are more: list again with offset ${offset + INDEX_PAGE}.`
      : "";
  return fence("blackboard index", lines.join("\n") || "(empty)") + more;
}

function page({ id, content }: Artifact, offset: number): string {
  const whole = JSON.stringify(content);
  const shown = cutText(whole.slice(offset), MAX_RESULT_LENGTH).toWellFormed();
  const end = offset + shown.length;
  const place =
    end < whole.length
      ? `${whole.length - end} characters follow: read again with offset ${end}.`
      : "That is the end of it.";
  return `${fence(id, shown)}\n${place}`;
}

function search(artifacts: Artifact[], query: string): string {
  const hits = findAll(artifacts, [query]);
  const found = hits.length > 0 ? hits : findAll(artifacts, query.match(/\S{3,}/g) ?? []);
  if (found.length === 0) return "No earlier result holds that text.";
  const more =
    found.length === MAX_HITS
      ? "\nThere may be more. Search for something narrower, or read a result."
      : "";
  return fence("blackboard search", found.join("\n")) + more;
}

function findAll(artifacts: Artifact[], texts: string[]): string[] {
  if (texts.length === 0) return [];
  // Results are searched as JSON, so a quote or a line break is looked for as it is written there.
  const spellings = texts.flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]);
  const pattern = new RegExp(
    spellings.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"),
    "gi",
  );
  const hits: string[] = [];
  for (const { id, content } of artifacts) {
    const whole = JSON.stringify(content);
    pattern.lastIndex = 0;
    for (let hit = pattern.exec(whole); hit && hits.length < MAX_HITS; hit = pattern.exec(whole)) {
      const from = Math.max(0, hit.index - AROUND_A_HIT);
      pattern.lastIndex += AROUND_A_HIT;
      hits.push(`${id} at offset ${from}: ${whole.slice(from, pattern.lastIndex).toWellFormed()}`);
    }
  }
  return hits;
}
