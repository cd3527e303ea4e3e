import fc from "fast-check";
import { expect, test } from "vitest";
import { faultIn, markupIn, partsOfType, shownText } from "@/test/slack-rules";
import { pagesOf } from "./pages";

const pages = (...body: string[]) => pagesOf({ id: "post", body });

test("Markdown becomes rich text", () => {
  const [page] = pages(
    "# Leave\n\n**18** days, 2*3*4\n\n3. one\n   - two\n\n> said\n\n| a | b |\n|-|-|\n| long | 1 |",
  );
  expect(shownText(page)).toBe(
    "Leave\n\n18 days, 2*3*4\n\n3. one\n    • two\nsaid\na     b\nlong  1",
  );
  expect(partsOfType(page, "text")).toContainEqual({
    type: "text",
    text: "18",
    style: { bold: true },
  });
  expect(partsOfType(page, "rich_text_quote")).toHaveLength(1);
});

test("literal text stays text, an image is a link, and only web addresses are linked", () => {
  const [page] = pages(
    "![x](https://a.example/x) [y](slack://open) ",
    "[z](https://b.example) *z*",
  );
  expect(shownText(page)).toBe("Image: x y [z](https://b.example) *z*");
  expect(partsOfType(page, "link").map(({ url }) => url)).toEqual(["https://a.example/x"]);
});

test("any text gives pages that Slack takes, and that mention nobody", () => {
  const bits = [
    "<!here>",
    "<@U1>",
    "<http://a.example|b>",
    "**a** ",
    "`",
    "```",
    "\n",
    "\n\n",
    "> ",
  ];
  const more = ["- ", "|", "|-|", "&", "😀".repeat(900), "[a](http://a.example) ".repeat(90), " "];
  const texts = fc.array(fc.constantFrom(...bits, ...more), { maxLength: 25 });
  fc.assert(
    fc.property(texts, (text) => {
      for (const page of pages(text.join(""))) {
        expect(faultIn(page) ?? faultIn({ ...page, blocks: page.plainBlocks })).toBeUndefined();
        expect(markupIn(page)).toEqual([]);
        expect(shownText(page).isWellFormed()).toBe(true);
      }
    }),
    { numRuns: 60, seed: 1 },
  );
});
