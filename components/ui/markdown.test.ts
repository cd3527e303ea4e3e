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
