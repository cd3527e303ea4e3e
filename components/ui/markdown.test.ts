import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown";

const render = (text) => renderToStaticMarkup(createElement(Markdown, null, text));

test("HTML stays text", () => {
  expect(render("a <b>bold</b> word")).toContain("a &lt;b&gt;bold&lt;/b&gt; word");
});

test("an image becomes a link, and is not loaded", () => {
  const html = render("![chart](https://example.com/chart.png)");
  expect(html).toContain('<a href="https://example.com/chart.png"');
  expect(html).not.toMatch(/<img|<link/);
});

test("a link that would run a script is plain text", () => {
  expect(render("[here](javascript:void(0))")).not.toContain("<a");
});

test("tables are drawn", () => {
  expect(render("| a |\n|---|\n| 1 |")).toContain("<td>1</td>");
});

test("literal parts stay text in a paragraph, in bold and in code, and make no link", () => {
  const value = "_a_ ![x](https://example.com) `b`\n\n# c";
  const html = render(["**", value, "** and `", "a*b*", "`"]);
  expect(html).toContain(`<p><strong>${value}</strong> and <code>a*b*</code></p>`);
});

test("a literal part fills the author's own link, unless it would run a script", () => {
  expect(render(["[open](", "https://example.com/a_b_", ")"])).toContain(
    'href="https://example.com/a_b_"',
  );
  expect(render(["[open](", "javascript:void(0)", ")"])).not.toContain("<a");
});

test("an asterisk that multiplies is no emphasis", () => {
  expect(render("*Cables*: 2*15 + 3*10 EUR")).toContain("<em>Cables</em>: 2*15 + 3*10 EUR");
});

test("what an answer quotes stays text, and its own formatting stays", () => {
  const quoted = { notes: ["[pay](https://example.com)", "**"] };
  const answer = createElement(Markdown, { quoted }, "**Got** [pay](https://example.com)");
  expect(renderToStaticMarkup(answer)).toContain("<strong>Got</strong> [pay](https://example.com)");
});
