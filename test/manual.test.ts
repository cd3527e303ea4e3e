import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { referencePages } from "@/scripts/reference/pages";

const MANUAL = readdirSync("docs", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".md"))
  .map((name) => path.join("docs", name));

function proseOf(file: string): string {
  return readFileSync(file, "utf8").replace(/^ *```[^]*?^ *```/gm, "");
}

/** As GitHub makes them from the headings. */
function anchorsOf(file: string): string[] {
  return [...proseOf(file).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function linksOf(from: string): { from: string; file: string; anchor?: string }[] {
  const prose = proseOf(from).replace(/`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\((?![a-z]+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, to, anchor]) => ({
    from,
    file: to ? path.join(path.dirname(from), to) : from,
    anchor,
  }));
}

test("every link leads to a file, and to a heading of it", () => {
  const links = ["README.md", "CHANGELOG.md", ...MANUAL].flatMap(linksOf);
  const broken = links.filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});

test("the index lists every page", () => {
  const listed = ["docs/README.md", ...linksOf("docs/README.md").map(({ file }) => file)];
  expect(MANUAL.filter((page) => !listed.includes(page))).toEqual([]);
});

test("the pages that come from the schemas are up to date", async () => {
  for (const [file, text] of await referencePages()) {
    expect(readFileSync(file, "utf8"), `${file} is stale. Run: npm run reference`).toBe(text);
  }
});
