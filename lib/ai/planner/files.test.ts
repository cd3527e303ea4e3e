import { beforeAll, describe, expect, it } from "vitest";
import { attachmentsPrompt } from "@/lib/ai/agent/attachments/prompt";
import { queryTool } from "@/lib/ai/agent/attachments/tables";
import { toolOf } from "@/lib/ai/capabilities/tool";
import { fence } from "@/lib/core/fence";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { fields } from "@/test/documents";
import { offlinePlanner } from "./offline-planner";

beforeAll(() => setSettings(testSettings()));

const types = {
  region: "VARCHAR",
  product: "VARCHAR",
  sold_on: "DATE",
  "Unit price": "DOUBLE",
  amount: "BIGINT",
};
const columns = Object.entries(types).map(([name, type]) => ({ name, type }));
const sales = {
  name: "sales",
  file: { name: "sales.csv" },
  sheet: null,
  rows: 9,
  columns,
  notes: [],
};
const archive = toolOf(
  "uc_archive",
  { name: "Archive", description: "Archives a contract." },
  fields({ contract: "file" }),
);
const files = [
  { name: "lease.pdf", file_id: "f1", given_as: "document" },
  { name: "sales.csv", file_id: "f2", given_as: "tables" },
  { name: "desk.png", file_id: "f3", given_as: "image" },
];
const text = "The rent is due monthly.\n\nThe notice period is three months.\n\nPets are welcome.";
const system = attachmentsPrompt(files, [{ id: "f1", text }], [sales], []).join("\n\n");

async function ask(content, ...rest) {
  const messages = [
    { role: "system", content: system },
    { role: "user", content: "Archive the contract", earlier: true },
    { role: "assistant", content: "Done.", tool_calls: [], earlier: true },
    { role: "user", content },
    ...rest,
  ];
  const request = { purpose: "turn", messages, tools: [archive, queryTool(sales)] };
  return (await offlinePlanner("p").complete(request, { signal: new AbortController().signal }))
    .message;
}

describe("a question about a table", () => {
  const total = 'SELECT sum("amount") AS "total amount" FROM "sales"';
  const count = 'SELECT count(*) AS "rows" FROM "sales"';
  const byRegion =
    'SELECT "region", sum("amount") AS "total amount" FROM "sales" GROUP BY "region" ORDER BY 2 DESC NULLS LAST, 1';

  it.each([
    ["How many rows are there?", count],
    ["What is the total amount?", total],
    ["Total amount by region", byRegion],
    ["Which region has the highest total amount?", `${byRegion} LIMIT 1`],
    ["Top 3 regions by amount", `${byRegion} LIMIT 3`],
    ["What is the lowest price?", 'SELECT min("Unit price") AS "lowest Unit price" FROM "sales"'],
    [
      "Average unit price?",
      'SELECT round(avg("Unit price"), 4) AS "average Unit price" FROM "sales"',
    ],
    [
      "Show the top two sales by amount",
      'SELECT * FROM "sales" ORDER BY "amount" DESC NULLS LAST LIMIT 2',
    ],
    [
      "How many products are there?",
      'SELECT count(DISTINCT "product") AS "different product" FROM "sales"',
    ],
    ["Total amount where region is north", `${total} WHERE lower("region") = 'north'`],
    ["Total amount in the North East region", `${total} WHERE lower("region") = 'north east'`],
    ["Total amount for O'Neil", `${total} WHERE 'o''neil' IN (lower("region"), lower("product"))`],
    ["How many sales have an amount over 1,000?", `${count} WHERE "amount" > 1000`],
    [
      "Total amount in March 2026",
      `${total} WHERE month("sold_on") = 3 AND year("sold_on") = 2026`,
    ],
  ])("%s", async (question, sql) => {
    const { tool_calls: calls } = await ask(question);
    expect(calls.map((call) => [call.name, call.arguments.sql.replaceAll("\n", " ")])).toEqual([
      ["__query_sales", sql],
    ]);
  });

  it("is answered with a table, and with the words that the query passed over", async () => {
    const question = "Total amount by region, without refunds";
    const reply = await ask(question);
    const rows = { columns: ["region", "total"], rows: [["A|B", 3]], truncated: false };
    const content = fence("__query_sales", JSON.stringify(rows));
    const answer = await ask(question, reply, {
      role: "tool",
      tool_call_id: reply.tool_calls[0].id,
      content,
    });
    expect(answer.content).toContain("| region | total |\n| --- | --- |\n| A\\|B | 3 |");
    expect(answer.content).toContain("takes no account of “without”, “refunds”");
  });
});

it("passes the file that the request names", async () => {
  const { tool_calls: calls } = await ask("Archive the contract lease.pdf");
  expect(calls).toMatchObject([{ name: "uc_archive", arguments: { contract: "f1" } }]);
});

it("quotes the closest passage, and nothing else of the document", async () => {
  const { content } = await ask("What is the notice period?");
  expect(content).toContain("**lease.pdf**:\n\n> The notice period is three months.\n");
  expect(content).not.toMatch(/rent|Pets|no workflow/);
});

it("does not take a statement for a question about a document", async () => {
  const { content } = await ask("I am leaving in three months. Are pets welcome?");
  expect(content.match(/^> .*/gm)).toEqual(["> Pets are welcome."]);
});

it("says what it cannot do", async () => {
  const { content } = await ask("What colour is the lamp?");
  expect(content).toMatch(/could not answer that from the attachments[^]*I cannot see images/);
});
