import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { drawnPdf, samplePdf, samplePng, sampleXlsx, wordFile } from "@/test/sample-files";
import { mediaTypeOf } from "../../formats/media-type";
import { htmlText } from "./html-text";
import { readDocument } from "./read-document";

const read = (format, bytes) =>
  readDocument({ format, bytes: Buffer.from(bytes), limits: DEFAULT_LIMITS });
const linesOf = async (format, bytes) => (await read(format, bytes)).text.split(/\n+/);
const BUDGETS = ["| Team | Budget | Spent |", "| North | 100 | 90 |", "| North | 200 | 150 |"];

describe("HTML", () => {
  it("keeps each value under its header when a cell spans rows", () => {
    const html =
      "<table><tr><th>Team<th>Budget<th>Spent<tr><td rowspan=2>North<td>100<td>90<tr><td>200<td>150";
    expect(htmlText(html).split("\n")).toEqual(BUDGETS);
  });

  it.each([
    [
      "<table><tr><td>a<td rowspan=0 colspan=2>b<td>c<tr><td>d<td>e",
      "| a | b | | c |\n| d | b | | e |",
    ],
    ["<table><thead><tr><td rowspan=9>a<td>b<tbody><tr><td>c<td>d", "| a | b |\n| c | d |"],
    ["<table><tr><td>Hi<table><tr><td>a<td>b<tr><td>c<td>d", "Hi\n| a | b |\n| c | d |"],
    ["<input type=checkbox checked> Yes <input type=radio> No <input value=7>", "☒ Yes ☐ No 7"],
    ["<del>80</del> 60", "~~80~~ 60"],
    [
      "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac></math>",
      "(a+1)/2",
    ],
  ])("reads %s", (html, text) => expect(htmlText(html)).toBe(text));
});

describe("a Word file", () => {
  const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const paragraph = (content, settings = "") => `<w:p><w:pPr>${settings}</w:pPr>${content}</w:p>`;
  const cell = (text, settings = "") =>
    `<w:tc><w:tcPr>${settings}</w:tcPr>${paragraph(run(text))}</w:tc>`;
  const row = (...cells) => `<w:tr>${cells.join("")}</w:tr>`;
  const level = (at, format, text) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const inList = (list, at) =>
    `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${list}"/></w:numPr>`;
  const item = (text, at, list = 1) => paragraph(run(text), inList(list, at));
  const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, "decimal", "%1.")}${level(1, "decimal", "%1.%2")}
    ${level(2, "decimal", "%1.%2.%3")}${level(3, "lowerLetter", "(%4)")}</w:abstractNum>
    <w:abstractNum w:abstractNumId="1">${level(0, "upperRoman", "Article %1")}${level(1, "bullet", "•")}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>
    <w:num w:numId="3"><w:abstractNumId w:val="1"/></w:num>`;

  it("keeps each value under its header when cells are merged or skipped", async () => {
    const rows = [
      row(cell("Team"), cell("Budget"), cell("Spent")),
      row(cell("North", '<w:vMerge w:val="restart"/>'), cell("100"), cell("90")),
      '<w:bookmarkStart w:name="here"/>',
      row(cell("", "<w:vMerge/>"), cell("200"), cell("150")),
      row('<w:trPr><w:gridBefore w:val="2"/></w:trPr>', cell("5")),
    ];
    const docx = wordFile(`<w:tbl>${rows.join("")}</w:tbl>`);
    expect(await linesOf("docx", docx)).toEqual([...BUDGETS, "| | | 5 |"]);
  });

  it("keeps check boxes, equations and fields, and leaves out hidden text", async () => {
    const box = (checked, mark) =>
      `<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="${checked}"/></w14:checkbox></w:sdtPr><w:sdtContent>${run(mark)}</w:sdtContent></w:sdt>`;
    const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
    const power = `<m:sSup><m:e>${math("r")}</m:e><m:sup>${math("2")}</m:sup></m:sSup>`;
    const fraction = `<m:f><m:num>${math("π")}${power}</m:num><m:den>${math("2")}</m:den></m:f>`;
    const body = [
      box(1, "☒") + run(" Approved ") + box(0, "☐") + run(" Rejected"),
      `${run("So ")}<m:oMath>${math("A&lt;")}${fraction}</m:oMath>${run(" holds")}`,
      `${run("See ")}<w:fldSimple w:instr="REF a">${run("4.2")}</w:fldSimple><w:r><w:rPr><w:vanish/></w:rPr><w:t>no</w:t></w:r>`,
    ];
    expect(await linesOf("docx", wordFile(body.map((it) => paragraph(it)).join("")))).toEqual([
      "☒ Approved ☐ Rejected",
      "So A<(πr^2)/2 holds",
      "See 4.2",
    ]);
  });

  it("numbers its clauses as Word does", async () => {
    const body = [
      ...[item("a", 0), paragraph(run("between")), item("b", 0), item("c", 1), item("d", 1)],
      ...[item("e", 1), item("f", 2), item("g", 3), item("h", 0), item("i", 1)],
      ...[item("j", 0, 2), item("k", 0, 2)],
    ];
    expect((await linesOf("docx", wordFile(body.join(""), { numbering }))).join("|")).toBe(
      "1. a|between|2. b|2.1 c|2.2 d|2.3 e|2.3.1 f|(a) g|3. h|3.1 i|7. j|8. k",
    );
  });

  it("numbers its headings by their style, and leaves bullets as they are", async () => {
    const styles = `<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:pPr>${inList(3, 0)}</w:pPr></w:style>`;
    const heading = (text) => paragraph(run(text), '<w:pStyle w:val="Heading1"/>');
    const docx = wordFile(heading("Scope") + heading("Term") + item("x", 1, 3), {
      numbering,
      styles,
    });
    expect(await linesOf("docx", docx)).toEqual([
      "# Article I Scope",
      "# Article II Term",
      expect.stringMatching(/- x$/),
    ]);
  });

  it("gives its comments, and its page header once", async () => {
    const parts = {
      comments: `<w:comment w:id="0" w:initials="AB">${paragraph(run("Too low"))}</w:comment>`,
      header1: paragraph(run("Draft")),
      header2: paragraph(run("Draft")),
      footer1: paragraph(run("3")),
    };
    const body = paragraph(`${run("Fee")}<w:r><w:commentReference w:id="0"/></w:r>`);
    expect(await linesOf("docx", wordFile(body, parts))).toEqual([
      "Fee^[AB1]",
      "Page header: Draft",
      "Comment [AB1]",
      "Too low",
    ]);
  });
});

describe("a PDF", () => {
  const TABLE = [
    ["Item", "Debit", "Credit"],
    ["Rent", "900", ""],
    ["Salary", "", "2500"],
  ];
  const cells = TABLE.flatMap((texts, row) =>
    texts.map((text, column) => [text, 40 + 100 * column + (row && column && 50), 700 - 14 * row]),
  );

  it.each([
    ["row by row", cells],
    ["column by column", cells.toSorted((a, b) => (cells.indexOf(a) % 3) - (cells.indexOf(b) % 3))],
  ])("keeps the empty cells of a table that is drawn %s", async (_, pieces) => {
    expect(await linesOf("pdf", drawnPdf([["Statement", 40, 730], ...pieces]))).toEqual([
      "Statement",
      "| Item | Debit | Credit |",
      "| Rent | 900 | |",
      "| Salary | | 2500 |",
    ]);
  });

  it("takes neither columns of prose nor a list for a table", async () => {
    const column = (name, x) =>
      [1, 2, 3].map((at) => [`Line ${at} of the ${name} column of this page`, x, 700 - 12 * at]);
    const list = [1, 2].flatMap((at) => [
      [`${at}.`, 300, 600 - 12 * at],
      ["Step", 330, 600 - 12 * at],
    ]);
    const prose = [...column("left", 40), ...column("right", 300)];
    expect(await linesOf("pdf", drawnPdf([...prose, ...list]))).toEqual([
      ...prose.map(([text]) => text),
      "1. Step",
      "2. Step",
    ]);
  });

  it("does not take the wide gaps of justified prose for a table", async () => {
    const pieces = [
      ...[
        ["It ends.", 40, 700],
        ["Then more follows", 85, 700],
      ],
      ...[
        ["and ends again.", 40, 688],
        ["So on", 120, 688],
      ],
    ];
    expect(await linesOf("pdf", drawnPdf(pieces))).toEqual([
      "It ends. Then more follows",
      "and ends again. So on",
    ]);
  });

  it("reads overprinted text once", async () => {
    const twice = ([text, x, y]) => [0, 0.3].map((shift) => [text, x + shift, y]);
    const letters = [..."BOOK"].map((letter, at) => [letter, [40, 46.67, 54.45, 62.23][at], 700]);
    const pdf = drawnPdf([...letters, ["Total 100", 40, 680]].flatMap(twice));
    expect(await linesOf("pdf", pdf)).toEqual(["BOOK", "Total 100"]);
  });

  it.each([
    ["two letters", "لا"],
    ["a ligature", "\ufefb"],
  ])("reads Arabic in order, where a glyph stands for %s", async (_, lamAlef) => {
    const letters = { a: "م", b: lamAlef, c: "س", d: "ل", e: "ا", f: "ع" };
    const words = [
      ["abcde", 100, 700],
      ["adef", 75, 700],
    ];
    expect((await read("pdf", drawnPdf(words, letters))).text).toBe("السلام عالم");
  });

  it("gives its comments", async () => {
    const note = "/Annots [<< /Subtype /Text /Contents (Check this) /Rect [0 0 9 9] >>] /Contents";
    const pdf = samplePdf("Fee").toString("latin1").replace("/Contents", note);
    expect(await linesOf("pdf", Buffer.from(pdf, "latin1"))).toEqual([
      "Fee",
      "Comment: Check this",
    ]);
  });
});

it("reads a mail with its attachments, and names one that it cannot read", async () => {
  const part = (type, bytes, name) =>
    `--b\nContent-Type: ${type}\nContent-Transfer-Encoding: base64\n` +
    (name ? `Content-Disposition: attachment; filename="${name}"\n` : "") +
    `\n${bytes.toString("base64")}\n`;
  const mail = Buffer.from(
    [
      "From: =?utf-8?Q?Zo=C3=AB?= <zoe@example.com>\nSubject: =?utf-8?B?R3LDvMOfZQ==?=\n",
      'MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="b"\n\n',
      part("text/plain; charset=windows-1252", iconv.encode("5 € “net”", "windows-1252")),
      part("application/pdf", samplePdf("Invoice 7"), "a.pdf"),
      part("application/octet-stream", sampleXlsx([["n", 1]]), "b.xlsx"),
      part("image/png", samplePng(), "c.png"),
      "--b--\n",
    ].join(""),
  );
  for (const name of ["a.eml", "mail"])
    expect(mediaTypeOf(name, null, mail)).toBe("message/rfc822");
  const { text, warnings } = await read("mail", mail);
  expect(text.split(/\n+/)).toEqual([
    ...["From: Zoë <zoe@example.com>", "Subject: Grüße", "5 € “net”"],
    ...["# Attachment: a.pdf", "Invoice 7", "# Attachment: b.xlsx", "## Sheet1", "| n | 1 |"],
    ...["# Attachment: c.png", "(not read)"],
  ]);
  expect(warnings).toEqual([{ code: "no_text", message: expect.stringContaining('"c.png"') }]);
});
