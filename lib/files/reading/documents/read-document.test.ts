import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import iconv from "iconv-lite";
import { parse, serialize } from "parse5";
import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import {
  sampleDocx,
  sampleOle,
  samplePdf,
  samplePng,
  sampleXlsx,
  sampleZip,
  scannedPdf,
} from "@/test/sample-files";
import { DOCX, XLSX } from "../../formats/formats";
import { mediaTypeOf } from "../../formats/media-type";
import { officeParts } from "../zip";
import { htmlText } from "./html-text";
import { readDocument } from "./read-document";

const read = (format, bytes) =>
  readDocument({ format, bytes: Buffer.from(bytes), limits: DEFAULT_LIMITS });
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
/** PDF.js finds its way in a file whose offsets have moved. */
const edited = (pdf, from, to) => Buffer.from(pdf.toString("latin1").replace(from, to), "latin1");

describe("a PDF", () => {
  it("gives its pages in order, and names those that are scans but not those that are blank", async () => {
    const document = await read("pdf", samplePdf("Café (one)", null, "", "Two\nlines", null));
    expect(document).toMatchObject({ text: "Café (one)\n\nTwo\nlines", pages: 5 });
    expect(document.warnings).toEqual([
      { code: "pages_without_text", message: expect.stringMatching(/^Pages 2, 5 .*OCR/) },
    ]);
  });

  it("does not take a stamp on a scan for its text", async () => {
    const stamped = edited(samplePdf("Page 1"), "BT", "q 612 0 0 792 0 0 cm /Picture Do Q BT");
    expect(codesOf(await read("pdf", stamped))).toEqual(["pages_without_text"]);
  });

  it("keeps a footnote's number apart from the figure before it", async () => {
    const pdf = edited(samplePdf("Total 750"), "ET", "/F 6 Tf 4 Ts (1) Tj ET");
    expect((await read("pdf", pdf)).text).toBe("Total 750^1");
  });

  it("gives what was typed into its form", async () => {
    const field =
      "/Annots [<< /Subtype /Widget /FT /Tx /T (City) /V (Oslo) /Rect [0 0 9 9] >>] /Contents";
    expect((await read("pdf", edited(samplePdf("Form"), "/Contents", field))).text).toBe(
      "Form\nCity: Oslo",
    );
  });

  it("says so when a font's character map is missing", async () => {
    const font =
      "/Type0 /BaseFont /A /Encoding /UniJIS-UCS2-H /DescendantFonts [<< /Subtype /CIDFontType0 /BaseFont /A /FontDescriptor << /FontName /A >> >>]";
    const pdf = edited(samplePdf("ab"), /\/Type1 .*Encoding/, font);
    await expect(read("pdf", pdf)).rejects.toMatchObject({ code: "font_unreadable" });
  });
});

it("reads a Word file with its footnotes and the rows of its tables", async () => {
  const docx = sampleDocx("A <b> & c", { text: "750", footnote: "An estimate" }, [
    ["a", "", "c|d"],
  ]);
  expect((await read("docx", docx)).text).toBe(
    "A <b> & c\n\n750^[1]\n\n| a | | c\\|d |\n\n 1. An estimate",
  );
});

describe("HTML", () => {
  it.each([
    [
      "<style>p{}</style><h2>A</h2><script>x('<p>')</script><p>b\n <b>c</b>d &euro;<br>e",
      "## A\n\nb cd €\ne",
    ],
    ["<ol start=3><li>a<ul><li><p>b</ul><li>c</ol>d", " 3. a\n    - b\n 4. c\n\nd"],
    [
      "<table><tr><th colspan=2>a<th>b<tr><td><td><p>1<p>2<td>3</table>",
      "| a | | b |\n| | 1 2 | 3 |",
    ],
    [
      '<a href="https://example.com/a">here</a><img alt="Chart" src="x">',
      "here (https://example.com/a) [Chart]",
    ],
    ["<pre>a\n  b</pre>", "a\n  b"],
  ])("reads %s", (html, text) => expect(htmlText(html)).toBe(text));

  it("keeps every word in order, however the tags are tangled", () => {
    const tag = fc.constantFrom(..."p li ol td tr table pre a sup h1 br div".split(" "));
    const piece = fc.oneof(
      tag.map((it) => `<${it}>`),
      tag.map((it) => `</${it}>`),
      fc.constantFrom("X", "Y", " "),
    );
    const letters = (text) => text.replace(/[^XY]/g, "");
    // A browser moves what stands in a table, but in none of its cells, to before the table.
    const shown = (html) => letters(serialize(parse(html)));
    const keepsWords = (pieces) => letters(htmlText(pieces.join(""))) === shown(pieces.join(""));
    fc.assert(fc.property(fc.array(piece, { maxLength: 40 }), keepsWords), { seed: 1 });
  });

  it("follows the encoding that it declares", async () => {
    const document = await read("html", iconv.encode('<meta charset="koi8-r">Да', "koi8-r"));
    expect(document).toMatchObject({ text: "Да", warnings: [] });
  });
});

describe("text", () => {
  const WESTERN = "Größe: 5 €, “naïve”\nend";

  it.each(["utf-8", "utf-16le", "utf-16be", "utf-32le"])("is read from %s", async (encoding) => {
    const bytes = iconv.encode(WESTERN.replace("\n", "\r\n"), encoding, { addBOM: true });
    expect(await read("text", bytes)).toMatchObject({ text: WESTERN, warnings: [] });
  });

  it.each([
    ["windows-1252", WESTERN],
    ["windows-1252", "item,price\ntea,£5"],
    ["windows-1252", "city,n\nGenève,1"],
    [
      "windows-1250",
      "Příliš žluťoučký kůň úpěl ďábelské ódy, protože se mu nechtělo přes řeku a do města.",
    ],
    ["windows-1251", "Договор вступает в силу с момента его подписания и действует до конца года."],
    ["shift_jis", "この契約は署名の日から効力を生じ、年末まで有効です。"],
    ["gb18030", "本合同自签字之日起生效，有效期到今年年底，我们的工作也是这样。"],
  ])("is read from %s, with a warning that this is a guess", async (encoding, text) => {
    const document = await read("text", iconv.encode(text, encoding));
    expect([document.text, codesOf(document)]).toEqual([text, ["encoding_guessed"]]);
  });

  it("survives UTF-16 without a mark, NULs, and one broken character", async () => {
    expect((await read("text", Buffer.from(WESTERN, "utf16le"))).text).toBe(WESTERN);
    expect((await read("text", "one\0 two" + "\0".repeat(50))).text).toBe("one two");
    const cut = await read("text", Buffer.from("Größe für €").subarray(0, -1));
    expect([cut.text, codesOf(cut)]).toEqual(["Größe für \ufffd", ["invalid_characters"]]);
    const damaged = Buffer.concat([Buffer.from("Zürich, "), Buffer.of(0xff), Buffer.from(" Bern")]);
    expect((await read("text", damaged)).text).toBe("Zürich, \ufffd Bern");
  });
});

it.each([
  ["pdf", "no_text", /scan.*OCR/, scannedPdf()],
  ["pdf", "file_corrupt", /corrupt/, samplePdf("a").subarray(0, 90)],
  [
    "pdf",
    "file_encrypted",
    /password/,
    edited(
      samplePdf("a"),
      "/Root",
      `/ID [(a) (a)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (${"o".repeat(32)}) /U (${"u".repeat(32)}) >> /Root`,
    ),
  ],
  ["docx", "no_text", /empty/, sampleDocx()],
  ["docx", "file_corrupt", /corrupt/, sampleDocx("a").subarray(0, 200)],
  ["docx", "file_encrypted", /password/, sampleOle("EncryptedPackage")],
  ["docx", "file_unsupported", /old \.doc.*\.docx/, sampleOle("WordDocument")],
  ["text", "no_text", /empty/, " \n"],
  ["text", "file_corrupt", /not what its name says/, samplePng()],
])("refuses a bad %s with %s", async (format, code, message, bytes) => {
  await expect(read(format, bytes)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

describe("the guard of archives", () => {
  const zip = () => sampleZip({ a: "x".repeat(600), b: "y".repeat(400) });
  const guard = async (bytes, unpackedBytes) => {
    const parts = await officeParts(bytes, { ...DEFAULT_LIMITS, unpackedBytes });
    for (const { chunks } of parts) await buffer(chunks());
  };

  it("allows the limit and not a byte more", async () => {
    await guard(zip(), 1000);
    await expect(guard(zip(), 999)).rejects.toThrow("SWITCHBOARD_MAX_UNPACKED_MB");
  });

  it("does not believe the sizes that an archive claims", async () => {
    const lying = zip();
    lying.writeUInt32LE(10, lying.indexOf("PK\x01\x02") + 24);
    await expect(guard(lying, 500)).rejects.toMatchObject({ code: "file_corrupt" });
  });

  it("passes an archive with any byte changed, or refuses it by name", async () => {
    const { length } = zip();
    const isOrderly = (at, byte) =>
      guard(zip().fill(byte, at, at + 1), 1000).then(
        () => true,
        ({ code }) => /^file_/.test(code),
      );
    await fc.assert(fc.asyncProperty(fc.nat(length - 1), fc.nat(255), isOrderly), { seed: 1 });
  });
});

it.each([
  ["scan.txt", "text/plain", samplePdf("a"), "application/pdf"],
  ["photo.jpg", "image/jpeg", samplePng(), "image/png"],
  ["photo.png", "image/png", "<html><script>", "text/html"],
  ["photo.png", "image/png", "\0\x01\x02\x03\x04", "application/octet-stream"],
  ["download", null, sampleDocx("a"), DOCX],
  ["book.xls", null, sampleXlsx([["a"]]), XLSX],
  ["book.xlsx", null, sampleOle("Workbook"), "application/vnd.ms-excel"],
  ["SALES.CSV", "application/vnd.ms-excel", "a,b", "text/csv"],
  ["export.xls", null, "a\tb", "text/csv"],
  ["wide.csv", null, Buffer.from("a,b\n1,2", "utf16le"), "text/csv"],
  ["notes.md", "application/octet-stream", "On %PDF-1.4", "text/markdown"],
  ["data", "Application/JSON; charset=utf-8", "{}", "application/json"],
  ["a.constructor", "a/b\r\nX: y", "text", "text/plain"],
])("tells the type of %s, declared as %j", (name, declared, bytes, expected) => {
  expect(mediaTypeOf(name, declared, Buffer.from(bytes))).toBe(expected);
});
