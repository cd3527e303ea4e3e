// Small files of each kind, made in code.
import { crc32, deflateSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";

type Bytes = Buffer<ArrayBuffer>;
export type Cell = string | number | boolean | Date | null | { formula: string; result: number };

const OFFICE = "http://schemas.openxmlformats.org";
const RELATIONSHIPS = `${OFFICE}/officeDocument/2006/relationships`;

/** A PDF with one page for each text (Latin-1). A page that is null shows only a picture. */
export function samplePdf(...pages: (string | null)[]): Bytes {
  return pdfOf(
    pages.map((text) => (text === null ? "612 0 0 792 0 0 cm /Picture Do" : pdfText(text))),
  );
}

/** A page with each text at its place. `letters` says what the glyphs of some characters stand for. */
export function drawnPdf(
  pieces: [text: string, x: number, y: number][],
  letters: Record<string, string> = {},
): Bytes {
  const hex = (text: string) => Buffer.from(text, "utf16le").swap16().toString("hex");
  const pairs = Object.entries(letters).map(
    ([code, text]) => `<${hex(code).slice(2)}> <${hex(text)}>`,
  );
  const map = `1 begincodespacerange <00> <ff> endcodespacerange ${pairs.length} beginbfchar ${pairs.join(" ")} endbfchar`;
  const drawn = pieces.map(([text, x, y]) => `1 0 0 1 ${x} ${y} Tm (${text}) Tj`);
  return pdfOf([`BT /F 10 Tf ${drawn.join(" ")} ET`], pairs.length > 0 ? map : undefined);
}

export function pdfOf(pages: string[], toUnicode?: string, pictureSide = 1): Bytes {
  const map = toUnicode ? `/ToUnicode ${5 + 2 * pages.length} 0 R ` : "";
  const resources = "<< /Font << /F 3 0 R >> /XObject << /Picture 4 0 R >> >>";
  const kids = pages.map((_, index) => `${5 + 2 * index} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${kids}] >>`,
    `<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding ${map}>>`,
    pdfStream(
      "\x80".repeat(pictureSide ** 2),
      `/Subtype /Image /Width ${pictureSide} /Height ${pictureSide} /ColorSpace /DeviceGray /BitsPerComponent 8`,
    ),
    ...pages.flatMap((content, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources ${resources} /Contents ${6 + 2 * index} 0 R >>`,
      pdfStream(content),
    ]),
    ...(toUnicode ? [pdfStream(toUnicode)] : []),
  ];
  let pdf = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF\n`;
  return Buffer.from(pdf + table + trailer, "latin1");
}

export function scannedPdf(): Bytes {
  return samplePdf(null);
}

function pdfStream(content: string, entries = ""): string {
  return `<< ${entries} /Length ${content.length} >>\nstream\n${content}\nendstream`;
}

function pdfText(text: string): string {
  const lines = text.split("\n").flatMap((line) => line.match(/.{1,90}(\s|$)|.{90}/g) ?? []);
  return `BT /F 10 Tf 12 TL 36 760 Td ${lines.map((line) => `(${line.replace(/[\\()]/g, "\\$&")}) '`).join(" ")} ET`;
}

export function sampleZip(parts: Record<string, string>): Bytes {
  const entries = Object.entries(parts).map(([name, text]) => [name, strToU8(text)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: "2024-01-01T12:00" }));
}

/** A Word file. Each block is a paragraph, a paragraph with a footnote, or the rows of a table. */
export function sampleDocx(
  ...blocks: (string | { text: string; footnote: string } | string[][])[]
): Bytes {
  const paragraph = (text: string, more = "") =>
    `<w:p><w:r><w:t>${escaped(text)}</w:t>${more}</w:r></w:p>`;
  const row = (cells: string[]) =>
    `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr>`;
  let notes = "";
  const body = blocks.map((block, id) => {
    if (typeof block === "string") return paragraph(block);
    if (Array.isArray(block)) return `<w:tbl>${block.map(row).join("")}</w:tbl>`;
    notes += `<w:footnote w:id="${id}">${paragraph(block.footnote)}</w:footnote>`;
    return paragraph(block.text, `<w:footnoteReference w:id="${id}"/>`);
  });
  return wordFile(body.join(""), { footnotes: notes });
}

/** A Word file, from the XML inside its body and inside other parts, such as `numbering`. */
export function wordFile(body: string, others: Record<string, string> = {}): Bytes {
  const namespaces = `xmlns:w="${OFFICE}/wordprocessingml/2006/main" xmlns:m="${OFFICE}/officeDocument/2006/math" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"`;
  const parts = Object.entries({ document: `<w:body>${body}</w:body>`, ...others }).map(
    ([name, xml]) => [`word/${name}.xml`, `<w:${name} ${namespaces}>${xml}</w:${name}>`],
  );
  return sampleZip({
    "_rels/.rels": relationships([["officeDocument", "word/document.xml"]]),
    ...Object.fromEntries(parts),
  });
}

/** A workbook, from the rows of its one sheet or from rows by the name of their sheet. Ranges apply to the first. */
export function sampleXlsx(
  content: Cell[][] | Record<string, Cell[][]>,
  { merges = [], tables = [] }: { merges?: string[]; tables?: string[] } = {},
): Bytes {
  const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join("");
  const sheets = Object.entries(Array.isArray(content) ? { Sheet1: content } : content);
  const namespace = `xmlns="${OFFICE}/spreadsheetml/2006/main"`;
  const listed = sheets.map(
    ([name], index) =>
      `<sheet name="${escaped(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  const paths = sheets.map((_, index) => `worksheets/sheet${index + 1}.xml`);
  const parts = sheets.map(([, rows], index) => [
    `xl/${paths[index]}`,
    `<worksheet ${namespace}><sheetData>${rows.map(sheetRow).join("")}</sheetData>${index === 0 && merged ? `<mergeCells>${merged}</mergeCells>` : ""}</worksheet>`,
  ]);
  return sampleZip({
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${namespace} xmlns:r="${RELATIONSHIPS}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...paths.map((path) => ["worksheet", path]),
      ["styles", "styles.xml"],
    ]),
    "xl/worksheets/_rels/sheet1.xml.rels": relationships(
      tables.map((_, index) => ["table", `../tables/${index}.xml`]),
    ),
    ...Object.fromEntries(
      tables.map((range, index) => [`xl/tables/${index}.xml`, `<table ref="${range}"/>`]),
    ),
    "xl/styles.xml": `<styleSheet ${namespace}><cellXfs count="2"><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(parts),
  });
}

function sheetRow(cells: Cell[], index: number): string {
  const written = cells.map((cell, column) => {
    const place = `r="${columnName(column)}${index + 1}"`;
    if (cell === null) return "";
    if (cell instanceof Date)
      return `<c ${place} s="1"><v>${cell.getTime() / 86_400_000 + 25_569}</v></c>`;
    if (typeof cell === "object")
      return `<c ${place}><f>${cell.formula}</f><v>${cell.result}</v></c>`;
    if (typeof cell === "string")
      return `<c ${place} t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
    return `<c ${place} t="${typeof cell === "boolean" ? "b" : "n"}"><v>${Number(cell)}</v></c>`;
  });
  return `<row r="${index + 1}">${written.join("")}</row>`;
}

function columnName(index: number): string {
  return (
    (index < 26 ? "" : columnName(Math.floor(index / 26) - 1)) +
    String.fromCharCode(65 + (index % 26))
  );
}

function relationships(targets: string[][]): string {
  const listed = targets.map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${OFFICE}/package/2006/relationships">${listed.join("")}</Relationships>`;
}

function escaped(text: string): string {
  return text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The outline of an OLE container: "EncryptedPackage" for a password, "Workbook" for .xls, "WordDocument" for .doc. */
export function sampleOle(stream: string): Bytes {
  const bytes = Buffer.alloc(1024);
  bytes.write("d0cf11e0a1b11ae1", "hex");
  bytes.write(stream, 640, "utf16le");
  return bytes;
}

/** A grey square. */
export function samplePng(side = 8): Bytes {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type: string, ...data: Buffer[]) => {
    const content = Buffer.concat([Buffer.from(type), ...data]);
    return Buffer.concat([number(content.length - 4), content, number(crc32(content))]);
  };
  const row = Buffer.alloc(side + 1, 128).fill(0, 0, 1);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", number(side), number(side), Buffer.from([8, 0, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.concat(Array(side).fill(row)))),
    chunk("IEND"),
  ]);
}
