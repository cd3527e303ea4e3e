// A job: see lib/platform/offload.
import { distance } from "fastest-levenshtein";
import { StepError } from "@/lib/core/errors";
import { check } from "@/lib/core/parse";
import { decodeFile } from "@/lib/files/reading/decode-file";
import { isFilled, quoted, textOf, type Row } from "@/lib/files/reading/tables/cell";
import { delimitedRows, findDialect, quoteWarnings } from "@/lib/files/reading/tables/delimited";
import { withoutFence } from "@/lib/files/reading/tables/fence";
import { caseInputSchema, MOST_CASES, type CaseInput } from "./views";

/** Headings, without their case, their punctuation and the word "expected". */
const HEADINGS = {
  question: ["question", "questions", "message", "input", "query", "prompt"],
  capabilities: ["capabilities", "capability", "workflow", "workflows"],
  citations: ["citations", "citation", "documents", "document"],
  answer: ["answer", "answers", "answercontains"],
  rubric: ["rubric", "rubrics"],
  user_id: ["userid", "user"],
  user_email: ["useremail"],
  user_groups: ["usergroups", "groups", "group"],
};
type Field = keyof typeof HEADINGS;

const FIELDS = new Map(
  Object.entries(HEADINGS).flatMap(([field, all]) => all.map((it) => [it, field as Field])),
);
const NO_CAPABILITY = /^\(?none\)?$/i;
const COLUMNS = `The columns are ${Object.keys(HEADINGS).join(", ")}.`;

export interface ReadCases {
  cases: { row: number; input: CaseInput }[];
  notes: string[];
}

export function readCases(bytes: Uint8Array): ReadCases {
  if (bytes.length === 0) throw refusal("The file is empty.");
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3)
    throw refusal("This is a workbook or an archive. Save the sheet as CSV.");
  const { warnings, ...decoded } = decodeFile(bytes);
  const text = withoutFence(decoded.text);
  const unclosed = new Set<number>();
  const cases: ReadCases["cases"] = [];
  let header: Header | undefined;
  for (const row of delimitedRows(text, findDialect(text), unclosed)) {
    // What stands above the header is a title, and a header may be repeated on each page.
    if (!header) header = headerOf(row);
    else if (row.cells.some(isFilled) && !isRepeat(row, header))
      cases.push({ row: row.position, input: caseOf(row, header) });
    if (cases.length > MOST_CASES) throw refusal(`A set holds up to ${MOST_CASES} cases.`);
  }
  if (!header) throw refusal(`No column is headed "question". ${COLUMNS}`);
  if (cases.length === 0) throw refusal("The file has no questions below its header.");
  const notes = [...warnings, ...quoteWarnings([...unclosed])].map(({ message }) => message);
  const ignored = header.ignored.slice(0, 10).map(quoted).join(", ");
  return { cases, notes: ignored ? [...notes, `Ignored: ${ignored}. ${COLUMNS}`] : notes };
}

interface Header {
  headings: string[];
  columns: Map<Field, number>;
  ignored: string[];
}

function plain(heading: string): string {
  return heading.toLowerCase().replace(/expected|[^\p{L}\d]/gu, "");
}

function headerOf({ cells }: Row): Header | undefined {
  const headings = cells.map((cell) => textOf(cell).trim());
  if (!headings.some((heading) => FIELDS.get(plain(heading)) === "question")) return undefined;
  const header: Header = { headings, columns: new Map(), ignored: [] };
  for (const [index, heading] of headings.entries()) {
    const field = FIELDS.get(plain(heading));
    if (field && header.columns.has(field))
      throw refusal(`Two columns hold the ${field}. Rename ${quoted(heading)}, or the other.`);
    if (field) header.columns.set(field, index);
    else if (heading) header.ignored.push(heading);
  }
  // Passing over a misspelt column would leave its cases unchecked.
  for (const heading of header.ignored) {
    const isNear = ([known]: [string, Field]): boolean =>
      distance(known, plain(heading).slice(0, 20)) <= (known.length > 5 ? 2 : 1);
    const [, meant] = [...FIELDS].find(isNear) ?? [];
    if (meant && !header.columns.has(meant))
      throw refusal(`The column ${quoted(heading)} is not known. Did you mean "${meant}"?`);
  }
  return header;
}

function isRepeat({ cells }: Row, { headings }: Header): boolean {
  return headings.every((heading, index) => textOf(cells[index]).trim() === heading);
}

function caseOf({ cells, position }: Row, { headings, columns }: Header): CaseInput {
  if (cells.slice(headings.length).some(isFilled))
    throw refusal(`Row ${position} has more cells than the header. Quote a text that has commas.`);
  const cell = (field: Field): string | undefined =>
    textOf(cells[columns.get(field) ?? -1])
      .replace(/\r\n?/g, "\n")
      .trim() || undefined;
  const list = (field: Field, separators: RegExp): string[] | undefined =>
    cell(field)?.replaceAll("\u00a0", " ").split(separators).filter(isFilled);
  const checked = check(caseInputSchema, {
    question: cell("question"),
    capabilities: NO_CAPABILITY.test(cell("capabilities") ?? "")
      ? []
      : list("capabilities", /[,;|\n]/),
    // A path may hold a comma.
    citations: list("citations", /[;|\n]/),
    answer: cell("answer"),
    rubric: cell("rubric"),
    user_id: cell("user_id"),
    user_email: cell("user_email"),
    user_groups: list("user_groups", /[,;|\n]/),
  });
  if (checked.ok) return checked.value;
  throw refusal(`In row ${position}: ${checked.problems[0]?.message}`);
}

function refusal(message: string): StepError {
  return new StepError("invalid_csv", message);
}
