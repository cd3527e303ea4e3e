import { compile, type DomNode, type FormatCallback } from "html-to-text";
import { parse, serialize } from "parse5";
import { gridOf, rowText, type SpanningCell } from "./table-text";

const UNSEEN = "template noscript svg iframe annotation annotation-xml datalist".split(" ");
const LINES = "tr td th dt dd li address fieldset figcaption details summary option".split(" ");
const ONE_BREAK = { leadingLineBreaks: 1, trailingLineBreaks: 1 };
const WIDEST_SPAN = 1000;
/** What goes before and after the text of an element. */
const MARKS = {
  sup: ["^", ""],
  s: ["~~", "~~"],
  del: ["~~", "~~"],
  strike: ["~~", "~~"],
  msqrt: ["√(", ")"],
  "option[selected]": ["☒ ", ""],
};
/** What goes between the operands of an element of MathML. */
const OPERATORS: Record<string, string> = { mfrac: "/", msup: "^", msub: "_", msubsup: "_^" };

const heading: FormatCallback = ({ name = "", children }, walk, builder) => {
  const mark = "#".repeat(Number(name[1]));
  builder.openBlock({ leadingLineBreaks: 2 });
  walk(children, builder);
  builder.closeBlock({
    trailingLineBreaks: 2,
    blockTransform: (text) => text && `${mark} ${text}`,
  });
};

const image: FormatCallback = ({ attribs }, _walk, builder) => {
  if (attribs.alt) builder.addInline(` [${attribs.alt}] `);
};

const input: FormatCallback = ({ attribs: { type = "", checked, value } }, _walk, builder) => {
  if (/^(checkbox|radio)$/i.test(type)) builder.addInline(checked === undefined ? "☐" : "☒");
  else if (value && !/^(hidden|password)$/i.test(type)) builder.addInline(` ${value} `);
};

const formula: FormatCallback = ({ name = "", children }, walk, builder) => {
  for (const [index, operand] of named(children, /./).entries()) {
    const isGroup = named(operand.children, /./).length > 1;
    builder.addInline((OPERATORS[name]?.[index - 1] ?? "") + (isGroup ? "(" : ""));
    walk([operand], builder);
    if (isGroup) builder.addInline(")");
  }
};

const table: FormatCallback = ({ attribs, children }, walk, builder) => {
  const textOf = (element: DomNode): string => {
    let content = "";
    builder.openBlock();
    walk(element.children, builder);
    builder.closeBlock({ blockTransform: (text) => (content = text) });
    return content;
  };
  const spanning = (cell: DomNode): SpanningCell => ({
    text: textOf(cell),
    columns: Math.min(Math.max(parseInt(cell.attribs.colspan) || 1, 1), WIDEST_SPAN),
    rows:
      cell.attribs.rowspan === "0" ? Infinity : Math.max(parseInt(cell.attribs.rowspan) || 1, 1),
  });
  const sections = named(children, /^t(head|body|foot)$/).map((section) =>
    named(section.children, /^tr$/).map((row) => named(row.children, /^t[dh]$/)),
  );
  builder.openBlock({ leadingLineBreaks: 2 });
  // Mail and old pages use tables to lay out their paragraphs, and their real tables.
  if (attribs.role === "presentation" || sections.flat().every((row) => row.length < 2)) {
    walk(children, builder);
    return builder.closeBlock({ trailingLineBreaks: 2 });
  }
  const captions = named(children, /^caption$/).map(textOf);
  const grid = sections.flatMap((rows) => gridOf(rows.map((row) => row.map(spanning))));
  const lines = [...captions, ...grid.map(rowText)];
  builder.closeBlock({ trailingLineBreaks: 2, blockTransform: () => lines.join("\n") });
};

function named(nodes: DomNode[], pattern: RegExp): DomNode[] {
  return nodes.filter(({ name = "" }) => pattern.test(name));
}

const convert = compile({
  wordwrap: false,
  baseElements: { selectors: ["title", "body"], orderBy: "occurrence" },
  limits: { maxInputLength: Infinity },
  formatters: { heading, image, input, formula, table },
  selectors: [
    ...UNSEEN.map((selector) => ({ selector, format: "skip" })),
    ...[...LINES, "li>p"].map((selector) => ({ selector, format: "block", options: ONE_BREAK })),
    ...Object.keys(OPERATORS).map((selector) => ({ selector, format: "formula" })),
    ...Object.entries(MARKS).map(([selector, [prefix, suffix]]) => {
      return { selector, format: "inlineSurround", options: { prefix, suffix } };
    }),
    { selector: "title", format: "paragraph" },
    { selector: "hr", format: "paragraph" },
    { selector: "table", format: "table" },
    { selector: "input", format: "input" },
    { selector: "ul", options: { itemPrefix: "- " } },
    { selector: "a", format: "inline" },
    {
      selector: "a[href^=http i]",
      format: "anchor",
      options: { linkBrackets: ["(", ")"], hideLinkHrefIfSameAsText: true },
    },
  ],
});

/** What a reader would see, with headings, lists, table rows and links marked as in Markdown. */
export function htmlText(html: string): string {
  // parse5 closes what the author left open, as a browser does. The converter's parser does not.
  return convert(serialize(parse(html)))
    .replace(/^\n+/, "")
    .trimEnd();
}
