import fc from "fast-check";
import { expect, test } from "vitest";
import { faultIn, markupIn, partsOfType, shownText } from "@/test/slack-rules";
import { pagesOf } from "./pages";

const pages = (...body: string[]) => pagesOf({ id: "post", body });

test("Markdown becomes rich text", async () => {
  const [page] = await pages(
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

test("literal text stays text, an image is a link, and only web addresses are linked", async () => {
  const [page] = await pages(
    "![x](https://a.example/x) [y](slack://open) ",
    "[z](https://b.example) *z*",
  );
  expect(shownText(page)).toBe("Image: x y [z](https://b.example) *z*");
  expect(partsOfType(page, "link").map(({ url }) => url)).toEqual(["https://a.example/x"]);
});

test("a table that grows as it is aligned is cut, and says so", async () => {
  const wide = `|${"x".repeat(40)}`.repeat(5);
  const all = await pages(`${wide}\n${"|-".repeat(5)}\n${"|a|b|c|d|e\n".repeat(300)}`);
  expect(all.length).toBeLessThanOrEqual(11);
  expect(shownText(all.at(-1))).toContain("The rest is in Switchboard.");
});

test("Markdown that takes too long to parse is shown as it was written", async () => {
  const text = `${"- ".repeat(9000)}**x**`;
  const all = await pagesOf({ id: "post", body: [text] }, 200);
  expect(all.map(shownText).join("")).toBe(text);
});

test("any text gives pages that Slack takes, and that mention nobody", async () => {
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
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      for (const page of await pages(text.join(""))) {
        expect(faultIn(page) ?? faultIn({ ...page, blocks: page.plainBlocks })).toBeUndefined();
        expect(markupIn(page)).toEqual([]);
        expect(shownText(page).isWellFormed()).toBe(true);
      }
    }),
    { numRuns: 60, seed: 1 },
  );
});
