import { expect, it } from "vitest";
import { mailHtml } from "./mail-html";

it("renders the author's Markdown, and keeps each value as text", () => {
  expect(mailHtml(["Hello **", '<b>[a](https://x.test)</b>\n"', "** <i>"])).toBe(
    "<p>Hello <strong>&lt;b&gt;[a](https://x.test)&lt;/b&gt;<br>&quot;</strong> &lt;i&gt;</p>",
  );
});

it("lets a value be a link's address only if that is one of the web", () => {
  const link = (address) => mailHtml(["[Open](", address, ")"]);
  expect(link('https://x.test/?a=1&b="')).toContain('href="https://x.test/?a=1&amp;b=&quot;"');
  expect(link("javascript:alert(1)")).toBe("<p><a>Open</a></p>");
});

it("renders a body that is one value, without its images", () => {
  const html = mailHtml(["", "| a |\n| - |\n| **1** |\n\n![](https://x.test/p.png)", "\n"]);
  expect(html).toMatch(/<table border.*<strong>1<\/strong>/s);
  expect(html).not.toContain("<img");
});
