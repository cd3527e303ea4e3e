import { utils, write } from "@e965/xlsx";
import { expect, it } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { sampleZip } from "@/test/sample-files";
import { formatOf, ODT } from "../../formats/formats";
import { mediaTypeOf } from "../../formats/media-type";
import { readDocument } from "./read-document";

function read(name: string, bytes: Uint8Array) {
  const format = formatOf(mediaTypeOf(name, null, bytes));
  return readDocument({ format, bytes, limits: DEFAULT_LIMITS });
}

it.each(["xls", "ods"])("reads the dates, numbers and text of %s", async (bookType) => {
  const sheet = utils.aoa_to_sheet([
    ["Name", "Since", "Pay"],
    [],
    ["Zoë 李", { t: "n", v: 45_000, z: "yyyy-mm-dd" }, 12.5],
  ]);
  const { text } = await read(
    `a.${bookType}`,
    write(utils.book_new(sheet, "Staff"), { type: "buffer", bookType }),
  );
  expect(text).toBe("## Staff\n\n| Name | Since | Pay |\n| Zoë 李 | 2023-03-15 | 12.5 |");
});

it("reads an ODT's headings, lists and tables, without deleted text", async () => {
  const cell = (text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`;
  const body = `<text:tracked-changes><text:p>Gone</text:p></text:tracked-changes>
    <text:h text:outline-level="2">R&amp;D</text:h><text:p>One<text:s/><text:span>&lt;two&gt;</text:span></text:p>
    <text:list><text:list-item><text:p>Item</text:p></text:list-item></text:list>
    <table:table><table:table-row>${cell("a")}${cell("b")}</table:table-row></table:table>`;
  const file = sampleZip({ mimetype: ODT, "content.xml": `<office:body>${body}</office:body>` });
  expect((await read("a.odt", file)).text).toBe("## R&D\n\nOne <two>\n\n- Item\n\n| a | b |");
});

it("reads slides in the order of the talk, with their titles and notes", async () => {
  const shape = (type, text) =>
    `<p:sp><p:ph type="${type}"/><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sp>`;
  const link = (id, type, target) =>
    `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  const file = sampleZip({
    "ppt/presentation.xml": '<p:sldId r:id="b"/><p:sldId r:id="a"/>',
    "ppt/_rels/presentation.xml.rels":
      link("a", "slide", "slides/1.xml") + link("b", "slide", "slides/2.xml"),
    "ppt/slides/1.xml": shape("body", "Last &lt;one&gt;") + shape("sldNum", "2"),
    "ppt/slides/2.xml": shape("body", "First") + shape("title", "Plan"),
    "ppt/slides/_rels/2.xml.rels": link("n", "notesSlide", "../notes/1.xml"),
    "ppt/notes/1.xml": shape("body", "Speak up"),
  });
  expect(await read("talk", file)).toMatchObject({
    pages: 2,
    text: "# Plan\n\nFirst\n\nNotes: Speak up\n\n# Slide 2\n\nLast <one>",
  });
});
