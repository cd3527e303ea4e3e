import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import { readAround, searchForRun, type Given } from "@/lib/ai/knowledge/finding/run-search";
import type { Citation } from "@/lib/core/citation-views";
import { fence } from "@/lib/core/fence";
import { abridged, textOf } from "@/lib/core/json";
import { withoutOwnMarks } from "@/lib/core/marks";
import type { ToolCall, ToolMessage, ToolSpec } from "@/lib/core/model";
import type { EffectContext } from "@/lib/core/node-context";
import { withOwnTools } from "../own-tools";
import { KNOWLEDGE_TOOL, type KnowledgeSpanData, type VisibleCollection } from "./records";

const HITS = 5;
const MOST_SEARCHES_A_TURN = 10;
const MOST_DESCRIBED = 20;
const NOTHING_FOUND =
  "No passage was found. Try other words, or say that the documents do not tell.";
const AFTER_PASSAGES =
  "Answer from the passages that fit, and end each statement with its passage's mark.";

function toolFor(collections: VisibleCollection[]): ToolSpec {
  const described = collections.slice(0, MOST_DESCRIBED);
  const lines = described.map(({ name, description }) =>
    description ? `- ${name}: ${abridged(description, 300)}` : `- ${name}`,
  );
  const names = collections.map(({ name }) => name);
  const collection = { type: "string", enum: names, description: "Leave it out to search all." };
  return {
    name: KNOWLEDGE_TOOL,
    description: `Searches the organisation's documents, and gives numbered passages. Use it for questions on rules, policies and facts that these may hold:\n${lines.join("\n")}`,
    parameters: {
      type: "object",
      properties: {
        query: { type: "string", description: "The question, or its key words." },
        ...(names.length > 1 && names.length <= MOST_DESCRIBED && { collection }),
        around: {
          type: "integer",
          description:
            "The number of a passage that you were given, to read on before and after it.",
        },
      },
      required: ["query"],
    },
  };
}

function shown({ n, path, page, heading, text, scanned }: Citation): string {
  const place = [path, page && `page ${page}`, heading, scanned && "read from a scan"];
  return `[${n}] ${withoutOwnMarks(`${place.filter(Boolean).join(", ")}\n${text}`)}`;
}

export function passagesForModel(passages: Citation[]): string {
  return `${fence("documents", passages.map(shown).join("\n\n"))}\n${AFTER_PASSAGES}`;
}

/** The toolbox with the search tool. `given` collects the passages that the model gets, by their marks. */
export function withKnowledge(
  toolbox: Toolbox,
  collections: VisibleCollection[],
  given: Map<number, Citation>,
  context: EffectContext,
): Toolbox {
  if (collections.length === 0) return toolbox;

  function find(
    { arguments: { collection } }: ToolCall,
    query: string,
    centre?: Citation,
  ): Promise<Given> {
    const named = collections.filter(({ name }) => name === collection);
    const ids = (named.length > 0 ? named : collections).map(({ id }) => id);
    return context.checkpoint("knowledge", () =>
      centre ? readAround(context.run, centre) : searchForRun(context.run, ids, query, HITS),
    );
  }

  async function answer(call: ToolCall, turn: number, index: number): Promise<ToolMessage> {
    const query = textOf(call.arguments.query).trim();
    // Some models fill every argument, so a number that names no passage is passed over.
    const centre = given.get(Number(call.arguments.around));
    const error = refusalOf(call, index, Boolean(query || centre));
    const { passages = [], warnings = [] } = error ? {} : await find(call, query, centre);
    for (const passage of passages) given.set(passage.n, passage);
    for (const warning of warnings) context.record.warn(warning);
    const data: KnowledgeSpanData = {
      call_id: call.id,
      turn,
      query,
      around: centre?.n ?? null,
      passages,
      error,
    };
    const status = error ? "refused" : "succeeded";
    context.record.span({
      key: `knowledge:${turn}:${index}`,
      kind: "knowledge",
      name: call.name,
      status,
      data,
    });
    const content = passages[0] ? passagesForModel(passages) : (error ?? NOTHING_FOUND);
    return {
      role: "tool",
      tool_call_id: call.id,
      content,
      value: passages,
      failed: error !== null,
    };
  }

  return withOwnTools(toolbox, {
    tools: [toolFor(collections)],
    takes: ({ name }) => name === KNOWLEDGE_TOOL,
    call: async (calls, turn) => {
      const replies: ToolMessage[] = [];
      for (const [index, call] of calls.entries()) replies.push(await answer(call, turn, index));
      return replies;
    },
  });
}

function refusalOf({ unusable }: ToolCall, index: number, asksSomething: boolean): string | null {
  if (index >= MOST_SEARCHES_A_TURN)
    return `Search at most ${MOST_SEARCHES_A_TURN} times in a turn.`;
  return unusable ?? (asksSomething ? null : "query must be text that says what to look for.");
}
