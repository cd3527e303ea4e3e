// Reads the XML of a workbook itself, because what a number means is in its format: a date, a time, or
// a code with leading zeros.
import path from "node:path";
import type { Warning } from "@/lib/core/errors";
import { damagedFile } from "../../refusals";
import type { ZipEntry } from "../../zip";
import type { Row } from "../cell";
import { meaningOf, type Meaning } from "./number-formats";
import { elements, readPart, unescaped } from "./parts";
import { rangeOf, type DeclaredTable } from "./ranges";
import { readSheet, type Shared } from "./sheet";

export interface Sheet {
  name: string;
  rows: Row[];
  tables: DeclaredTable[];
  warnings: Warning[];
}

interface Link {
  id: string | undefined;
  kind: string;
  part: ZipEntry | undefined;
}

const HIDDEN = { code: "hidden_sheet", message: "Hidden in the workbook, but read." };

/** One sheet at a time, in the order of their tabs. */
export async function* workbookSheets(entries: ZipEntry[]): AsyncGenerator<Sheet> {
  const parts = new Map(entries.map((entry) => [keyOf(entry.name), entry]));
  const book = partOf(await linksOf(parts, ""), "officeDocument") ?? parts.get("xl/workbook.xml");
  if (!book) throw damagedFile();
  const links = await linksOf(parts, keyOf(book.name));
  const [options] = await elements(book, "workbookPr");
  const [calculation] = await elements(book, "calcPr");
  const shared: Shared = {
    strings: await sharedStrings(partOf(links, "sharedStrings")),
    styles: await styles(partOf(links, "styles")),
    system: /^(?:1|true)$/.test(options?.date1904 ?? "") ? 1904 : 1900,
    isUncalculated: /^(?:1|true)$/.test(calculation?.fullCalcOnLoad ?? ""),
  };
  const sheets = await elements(book, "sheet");
  if (sheets.length === 0) throw damagedFile();
  for (const { name = "", state = "visible", ...rest } of sheets) {
    const id = Object.entries(rest).find(([key]) => key.endsWith(":id"))?.[1];
    const link = links.find((candidate) => candidate.id === id);
    if (link && link.kind !== "worksheet") continue;
    if (!link?.part) throw damagedFile();
    const { rows, warnings } = await readSheet(link.part, shared);
    if (state !== "visible" && rows.length > 0) warnings.unshift(HIDDEN);
    const tables = await declaredTables(await linksOf(parts, keyOf(link.part.name)));
    yield { name: unescaped(name), rows, tables, warnings };
  }
}

function keyOf(name: string): string {
  return name.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();
}

function partOf(links: Link[], kind: string): ZipEntry | undefined {
  return links.find((link) => link.kind === kind)?.part;
}

async function linksOf(parts: Map<string, ZipEntry>, owner: string): Promise<Link[]> {
  const { dir, base } = path.posix.parse(owner);
  const list = parts.get(path.posix.join(dir, "_rels", `${base}.rels`));
  return (await elements(list, "Relationship")).map(({ Id, Type = "", Target = "" }) => ({
    id: Id,
    kind: path.posix.basename(Type),
    part: parts.get(keyOf(path.posix.resolve("/", dir, Target))),
  }));
}

async function declaredTables(links: Link[]): Promise<DeclaredTable[]> {
  const parts = links.filter(({ kind }) => kind === "table").map(({ part }) => part);
  const tables = await Promise.all(parts.map((part) => elements(part, "table")));
  return tables
    .flat()
    .flatMap(({ ref, headerRowCount, totalsRowCount = "0" }) =>
      ref
        ? { ...rangeOf(ref), hasHeader: headerRowCount !== "0", hasTotals: totalsRowCount !== "0" }
        : [],
    );
}

async function sharedStrings(part: ZipEntry | undefined): Promise<string[]> {
  const strings: string[] = [];
  await readPart(part, {
    open: (name) => name === "si" && strings.push(""),
    text: (text, element) => {
      if (element === "t") strings[strings.length - 1] += text;
    },
  });
  return strings.map(unescaped);
}

async function styles(part: ZipEntry | undefined): Promise<Meaning[]> {
  const codes = new Map((await elements(part, "numFmt")).map((it) => [it.numFmtId, it.formatCode]));
  const cellStyles = await elements(part, "xf", "cellXfs");
  return cellStyles.map(({ numFmtId = "0" }) => meaningOf(Number(numFmtId), codes.get(numFmtId)));
}
