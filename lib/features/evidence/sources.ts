// What counts as evidence in a step's records. Nothing that the model wrote does.
import { documentSource } from "@/lib/ai/agent/attachments/wording";
import type { AgentStepInput, QuerySpanData, RecallSpanData } from "@/lib/ai/agent/records";
import type { CallSpanData } from "@/lib/ai/capabilities/call-record";
import type { McpSpanData } from "@/lib/ai/mcp/records";
import type { ProviderData, RecallData } from "@/lib/ai/memory/records";
import { unfence } from "@/lib/core/fence";
import { asText, type Json } from "@/lib/core/json";
import type { ModelMessage } from "@/lib/core/model";
import type { Source } from "./match";
import { parsed, passagesOf, type Passage } from "./passages";
import type { SourceView } from "./views";

interface SpanData {
  call: CallSpanData;
  mcp: McpSpanData;
  query: QuerySpanData;
  recall: RecallSpanData;
  memory: RecallData;
  provider: ProviderData;
}

export const SOURCE_SPANS = ["call", "mcp", "query", "recall", "memory", "provider"] as const;

export type SourceSpan = { id: string; execution_id: string; name: string } & {
  [Kind in keyof SpanData]: { kind: Kind; data: SpanData[Kind] };
}[keyof SpanData];

export function spanSource(span: SourceSpan, runId: string): Source {
  const { id: span_id, execution_id } = span;
  const [kind, name, passages] = contentOf(span);
  const earlier = execution_id !== runId;
  return { view: { kind, name, earlier, execution_id, span_id, file_id: null }, passages };
}

function contentOf({ kind, name, data }: SourceSpan): [SourceView["kind"], string, Passage[]] {
  switch (kind) {
    case "call":
      return ["capability", data.workflow_name ?? name, resultIn(data)];
    case "mcp":
      return ["mcp", data.tool, resultIn(data)];
    case "query":
      return ["sql", name, cellsOf(data)];
    case "recall":
      return ["blackboard", "Blackboard", within(recalledText(data))];
    case "memory":
      // What was withheld never reached the model.
      return [
        "memory",
        "Recalled memory",
        data.injected.map(({ kind: location, content: text }) => ({ location, text })),
      ];
    case "provider":
      return ["memory", "Context provider", within(data.context)];
  }
}

function resultIn({ output, error }: CallSpanData | McpSpanData): Passage[] {
  return error ? [{ location: "error", text: error.message }] : within(output);
}

function within(value: Json): Passage[] {
  return [...passagesOf(value)].flatMap((outer) => {
    const inner = parsed(outer.text);
    if (typeof inner === "string") return outer;
    return [...passagesOf(inner)].map((passage) => ({
      ...passage,
      location: outer.location ? `${outer.location} › ${passage.location}` : passage.location,
    }));
  });
}

/** Not the names of the columns, which the model chose. */
function cellsOf({ result }: QuerySpanData): Passage[] {
  return (result?.rows ?? []).flatMap((cells, row) =>
    cells.flatMap((cell, column) => {
      const location = `row ${row + 1}, ${asText(result?.columns[column] ?? null)}`;
      return within(cell).map(({ text }) => ({ location, text }));
    }),
  );
}

/** Only a read of one result. An index or a search adds sizes and offsets of its own. */
function recalledText({ result }: RecallSpanData): string | null {
  return /^<data source="blackboard (index|search)">/.test(result) ? null : unfence(result);
}

/** The message, the attachments as the model got them, and what the user said in earlier turns. */
export function givenSources(
  runId: string,
  input: AgentStepInput,
  opening: ModelMessage[],
): Source[] {
  const source = (
    view: Pick<SourceView, "kind" | "name"> & Partial<SourceView>,
    content: Json,
  ): Source => ({
    view: { earlier: false, execution_id: runId, span_id: null, file_id: null, ...view },
    passages: within(content),
  });
  const fenced = fencesOf(opening.find(({ role }) => role === "system")?.content ?? "");
  const files = input.attachments.map(({ id, name }) => {
    const text = fenced.get(documentSource(id)) ?? null;
    const file = source({ kind: "attachment", name, file_id: id }, text);
    file.passages.push({ location: "file name", text: name }, { location: "file id", text: id });
    return file;
  });
  const tables = fenced.get("tables");
  return [
    ...files,
    ...(tables ? [source({ kind: "attachment", name: "List of tables" }, tables)] : []),
    source({ kind: "message", name: "Message" }, input.message),
    ...earlierMessages(opening)
      .reverse()
      .map((text) => source({ kind: "message", name: "Message", earlier: true }, text)),
  ];
}

export function earlierMessages(opening: ModelMessage[]): string[] {
  return opening.flatMap((it) => (it.role === "user" && it.earlier ? it.content : []));
}

/** By label. No fence can hold another's tags, so splitting at them is safe. */
function fencesOf(prompt: string): Map<string, string | null> {
  const pieces = prompt.split(/^(?=<data source=")/m);
  return new Map(pieces.map((piece) => [piece.split('"', 2)[1] ?? "", unfence(piece)]));
}
