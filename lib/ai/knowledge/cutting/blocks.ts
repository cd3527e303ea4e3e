// The structure of a text that is marked as in Markdown, which is how every reader writes its own.

export type Block =
  { kind: "heading"; level: number; text: string } | { kind: "table" | "prose"; lines: string[] };

const HEADING = /^(#{1,6})[ \t]+(\S.*)$/;
const UNDERLINE = /^(={3,}|-{3,})$/;
const FENCE = /^\s{0,3}(```|~~~)/;
/** The line under a table's header. */
export const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
/** A longer line that begins like a heading is a paragraph. */
const LONGEST_HEADING = 200;

export function* blocksOf(text: string): Generator<Block> {
  const lines = text.split("\n").map((line) => line.trimEnd());
  let open = null as Extract<Block, { lines: string[] }> | null;
  let isCode = false;
  for (let at = 0; at < lines.length; at++) {
    const [line = "", next = ""] = [lines[at], lines[at + 1]];
    if (FENCE.test(line)) isCode = !isCode;
    const heading: Block | null = isCode ? null : headingOf(line, open ? "" : next);
    const isRow: boolean =
      !isCode &&
      (line.startsWith("|") ||
        (line.includes("|") && (open?.kind === "table" || TABLE_RULE.test(next))));
    const kind: "table" | "prose" | null =
      heading || (line === "" && !isCode) ? null : isRow ? "table" : "prose";
    if (open && open.kind !== kind) {
      yield open;
      open = null;
    }
    if (kind) (open ??= { kind, lines: [] }).lines.push(line);
    if (!heading) continue;
    yield heading;
    if (!HEADING.test(line)) at++;
  }
  if (open) yield open;
}

function headingOf(line: string, next: string): Block | null {
  if (line === "" || line.length > LONGEST_HEADING) return null;
  const [, marks, text] = HEADING.exec(line) ?? [];
  if (marks && text)
    return { kind: "heading", level: marks.length, text: text.replace(/ #+$/, "") };
  if (!UNDERLINE.test(next)) return null;
  return { kind: "heading", level: next.startsWith("=") ? 1 : 2, text: line.trim() };
}
