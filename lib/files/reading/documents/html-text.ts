import { compile, type DomNode, type FormatCallback } from "html-to-text";
import { parse, serialize } from "parse5";

const UNSEEN = "template noscript svg iframe".split(" ");
const LINES = "dt dd li address fieldset figcaption details summary option".split(" ");
const ONE_BREAK = { leadingLineBreaks: 1, trailingLineBreaks: 1 };
const WIDEST_SPAN = 50;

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

/** Each row is one line. */
const table: FormatCallback = ({ children }, walk, builder) => {
  const textOf = (element: DomNode): string => {
    let content = "";
    builder.openBlock();
    walk(element.children, builder);
    builder.closeBlock({ blockTransform: (text) => (content = text) });
    return content.replace(/\s+/g, " ").replace(/\\?\|/g, "\\|").trim();
  };
  builder.openBlock({ leadingLineBreaks: 2 });
  const captions = named(children, /^caption$/).map(textOf);
  const rows = named(children, /^t(head|body|foot)$/).flatMap((it) => named(it.children, /^tr$/));
  const lines = rows.map((row) => {
    const cells = named(row.children, /^t[dh]$/).map((cell) => {
      const span = Math.min(Math.max(Number(cell.attribs.colspan) || 1, 1), WIDEST_SPAN);
      return ` ${textOf(cell)}`.trimEnd() + " |".repeat(span);
    });
    return `|${cells.join("")}`;
  });
  const blockTransform = (): string => [...captions, ...lines].join("\n");
  builder.closeBlock({ trailingLineBreaks: 2, blockTransform });
};

function named(nodes: DomNode[], pattern: RegExp): DomNode[] {
  return nodes.filter(({ name = "" }) => pattern.test(name));
}

const convert = compile({
  wordwrap: false,
  baseElements: { selectors: ["title", "body"], orderBy: "occurrence" },
  limits: { maxInputLength: Infinity },
  formatters: { heading, image, table },
  selectors: [
    ...UNSEEN.map((selector) => ({ selector, format: "skip" })),
    ...[...LINES, "li>p"].map((selector) => ({ selector, format: "block", options: ONE_BREAK })),
    { selector: "title", format: "paragraph" },
    { selector: "table", format: "table" },
    { selector: "hr", format: "paragraph" },
    { selector: "ul", options: { itemPrefix: "- " } },
    { selector: "sup", format: "inlineSurround", options: { prefix: "^" } },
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
