// What counts as evidence in a step's records. Nothing that the model wrote does.
import { tablesIn, type ReadFile } from "@/lib/ai/agent/attachments/gather";
import type { KnowledgeSpanData } from "@/lib/ai/agent/knowledge/records";
import type { QuerySpanData, RecallSpanData } from "@/lib/ai/agent/records";
import type { McpSpanData } from "@/lib/ai/mcp/records";
import type { ProviderData, RecallData } from "@/lib/ai/memory/records";
import type { CallSpanData } from "@/lib/core/call-span";
import type { Citation } from "@/lib/core/citation-views";
import { unfence } from "@/lib/core/fence";
import { asText, type Json } from "@/lib/core/json";
import type { Source } from "./match";
import { parsed, passagesOf, type Passage } from "./passages";
import type { SourceView } from "./views";

interface SpanData {
  call: CallSpanData;
  mcp: McpSpanData;
  knowledge: KnowledgeSpanData;
  query: QuerySpanData;
  recall: RecallSpanData;
  memory: RecallData;
  provider: ProviderData;
}

export const SOURCE_SPANS = [
  "call",
  "mcp",
  "knowledge",
  "query",
  "recall",
  "memory",
  "provider",
] as const;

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
    case "knowledge":
      return ["passage", data.query || "Documents", data.passages.flatMap(partsOfPassage)];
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

function partsOfPassage({ n, path, page, heading, text }: Citation): Passage[] {
  const place = [path, page && `page ${page}`, heading].filter(Boolean).join(", ");
  return [text, place].map((part) => ({ location: `[${n}] ${place}`, text: part }));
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
function recalledText({ arguments: { action, query, id }, result }: RecallSpanData): string | null {
  const isRead = action ? action === "read" : !query && Boolean(id);
  return isRead ? unfence(result) : null;
}

/** The message, the attachments as the model got them, and what the user said in earlier turns. */
export function givenSources(
  runId: string,
  message: string,
  attachments: ReadFile[],
  earlier: string[],
): Source[] {
  const source = (
    view: Pick<SourceView, "kind" | "name"> & Partial<SourceView>,
    content: Json,
  ): Source => ({
    view: { earlier: false, execution_id: runId, span_id: null, file_id: null, ...view },
    passages: within(content),
  });
  const files = attachments.map(({ file: { id, name }, text }) => {
    const file = source({ kind: "attachment", name, file_id: id }, text);
    file.passages.push({ location: "file name", text: name }, { location: "file id", text: id });
    return file;
  });
  const tables = tablesIn(attachments).map(({ name, sheet, rows, columns, notes }) => [
    name,
    { sheet, rows, columns: columns.map((column) => column.name), notes },
  ]);
  return [
    ...files,
    source({ kind: "attachment", name: "List of tables" }, Object.fromEntries(tables)),
    source({ kind: "message", name: "Message" }, message),
    ...earlier
      .toReversed()
      .map((text) => source({ kind: "message", name: "Message", earlier: true }, text)),
  ];
}
