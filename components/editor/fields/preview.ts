import { ifReadable, parseField, type Expression } from "@/lib/core/workflow/reference";
import { valueAt } from "./completion";
import { glimpse, PARTLY_KNOWN, type RootValues } from "./run-values";

interface Preview {
  pieces: { kind: "text" | "value" | "missing"; text: string }[];
  /** Of the references in it. */
  roots: string[];
}

const MOST_PARTS = 24;
const CONTEXT_LENGTH = 24;

/** What the text comes to. Null if it has no reference whose value is known. */
export function previewOf(text: string, bare: boolean, values: RootValues): Preview | null {
  const parts = ifReadable(() => parseField(text, bare))?.slice(0, MOST_PARTS) ?? [];
  const pieces = parts.map((part): Preview["pieces"][number] =>
    typeof part === "string"
      ? { kind: "text", text: shortened(part) }
      : evaluate(part, values, parts.length === 1),
  );
  if (pieces.every(({ kind }) => kind === "text")) return null;
  const references = parts.flatMap((part) => (typeof part === "string" ? [] : part));
  return { pieces, roots: references.flatMap((it) => ("root" in it ? it.root : [])) };
}

function evaluate(
  expression: Expression,
  values: RootValues,
  isAlone: boolean,
): Preview["pieces"][number] {
  const written = expression.map((it) => ("root" in it ? it.text : JSON.stringify(it.literal)));
  const roots = expression.flatMap((it) => ("root" in it ? it.root : []));
  const unknown = { kind: "text", text: `{{ ${written[0]} }}` } as const;
  if (roots.every((root) => values(root) === undefined)) return unknown;
  const value = valueAt(values, written.join(" ?? "));
  if (value === undefined) {
    if (roots.some((root) => PARTLY_KNOWN.includes(root))) return unknown;
    return { kind: "missing", text: `nothing at ${written[0]}` };
  }
  // Alone, a reference keeps its type, so text shows its quotes.
  const isInText = typeof value === "string" && !isAlone;
  return { kind: "value", text: isInText ? shortened(value, 60) : glimpse(value, 120) };
}

function shortened(text: string, ends = CONTEXT_LENGTH): string {
  return text.length > 2 * ends + 1 ? `${text.slice(0, ends)}…${text.slice(-ends)}` : text;
}
