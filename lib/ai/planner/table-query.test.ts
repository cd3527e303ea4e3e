import { DuckDBInstance } from "@duckdb/node-api";
import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { plan } from "./plan";

const types = { city: "VARCHAR", buyer: "VARCHAR", "Unit price": "INTEGER", amount: "INTEGER" };
const table = {
  name: "sales",
  tool: "__query_sales",
  file: { name: "sales.csv" },
  columns: Object.entries(types).map(([name, type]) => ({ name, type })),
};
const CITIES = ["Berlin", "New York", "Florence", "Oslo"];
/** Florence is a buyer too, and Sales is also the name of the table. */
const BUYERS = ["O'Neil", "Sales", "Florence"];
const small = fc.integer({ min: 1, max: 9 });
const ROWS = fc.sample(
  fc.record({
    city: fc.constantFrom(...CITIES),
    buyer: fc.constantFrom(...BUYERS),
    "Unit price": small,
    amount: small,
  }),
  { seed: 5, numRuns: 40 },
);

let database;
let connection;
beforeAll(async () => {
  database = await DuckDBInstance.create(":memory:", { threads: "1" });
  connection = await database.connect();
  const columns = table.columns.map(({ name, type }) => `"${name}" ${type}`);
  await connection.run(`CREATE TABLE sales (${columns.join()})`);
  for (const row of ROWS)
    await connection.run("INSERT INTO sales VALUES (?, ?, ?, ?)", Object.values(row));
});
afterAll(() => {
  connection.closeSync();
  database.closeSync();
});

/** The rows that the planner would show, or null if it declines. */
async function answer(question) {
  const { calls, notes } = plan(question, { tools: [], files: [], tables: [table] }, new Date());
  if (calls.length === 0) {
    expect(notes.join(), question).toContain("I did not understand");
    return null;
  }
  expect(calls, question).toHaveLength(1);
  const rows = (await connection.runAndReadAll(calls[0].arguments.sql)).getRowsJS();
  return rows.map((row) => row.map((cell) => (typeof cell === "bigint" ? Number(cell) : cell)));
}

const sum = (rows, column = "amount") => rows.reduce((total, row) => total + row[column], 0);
const amounts = (rows) => rows.map(({ amount }) => amount);
const byCity = (rows, figure) =>
  CITIES.map((city) => [city, rows.filter((row) => row.city === city)])
    .filter(([, own]) => own.length > 0)
    .map(([city, own]) => [city, figure(own)])
    .sort((one, other) => other[1] - one[1] || one[0].localeCompare(other[0]));
const top = (groups, count) =>
  groups.filter(([, figure]) => groups.filter(([, other]) => other > figure).length < count);

/** Each with its right answer, worked out without SQL. */
const QUESTIONS = [
  ["How many rows are there", (rows) => [[rows.length]]],
  ["What is the number of sales", (rows) => [[rows.length]]],
  ["What is the total amount", (rows) => [[sum(rows)]]],
  ["Average unit price", (rows) => [[sum(rows, "Unit price") / rows.length]]],
  ["Show the lowest amount", (rows) => [[Math.min(...amounts(rows))]]],
  ["How many different buyers", (rows) => [[new Set(rows.map(({ buyer }) => buyer)).size]]],
  ["Total amount by city", (rows) => byCity(rows, sum)],
  ["Top 2 cities by amount", (rows) => top(byCity(rows, sum), 2)],
  ["Which city has the highest total amount", (rows) => top(byCity(rows, sum), 1)],
  [
    "Which city has the highest amount",
    (rows) =>
      top(
        byCity(rows, (own) => Math.max(...amounts(own))),
        1,
      ),
  ],
];
const BEYOND_IT = [
  ["What is the median amount", () => "a median"],
  ["What is the second highest amount", () => "a second place"],
  ["What is the total amount times unit price", () => "a product"],
  ["What is the average total amount by city", () => "two steps"],
];

const inBerlin = ({ city }) => city === "Berlin";
const outsideBerlin = (row) => !inBerlin(row);
const CONDITIONS = [
  ["", () => true],
  [" in Berlin", inBerlin],
  [" in new York", ({ city }) => city === "New York"],
  [" for O'Neil", ({ buyer }) => buyer === "O'Neil"],
  [" for Sales", ({ buyer }) => buyer === "Sales"],
  [" where buyer is Florence", ({ buyer }) => buyer === "Florence"],
  [" with an amount over 4", ({ amount }) => amount > 4],
  [" where amount is at most 4", ({ amount }) => amount <= 4],
];
const unknowable = () => {
  throw new Error("The table cannot tell.");
};
const HARD_CONDITIONS = [
  ...[
    " excluding Berlin",
    " except in Berlin",
    " not in Berlin",
    " outside Berlin",
    " without Berlin",
    " in cities other than Berlin",
    " where city is not Berlin",
    " where city isn't Berlin",
    " where city != Berlin",
    " for non-Berlin cities",
    ", leaving out Berlin",
    ". Drop Berlin",
    ". I do not care about Berlin",
    ". Never count Berlin",
    " bar Berlin",
    " For All But Berlin",
  ].map((words) => [words, outsideBerlin]),
  [". Just Berlin", inBerlin],
  [" in Berlin or Oslo", ({ city }) => city === "Berlin" || city === "Oslo"],
  [" where amount is not over 4", ({ amount }) => amount <= 4],
  [" where amount is 4 or more", ({ amount }) => amount >= 4],
  [" with an amount between 2 and 5", ({ amount }) => amount >= 2 && amount <= 5],
  [" with an amount over 4 thousand", () => false],
  ...[" in Europe", " in Florence", " last year", " in dollars", " if it rained"].map((words) => [
    words,
    unknowable,
  ]),
];

it("answers each plain question about a table, with each plain condition", async () => {
  for (const [question, figure] of QUESTIONS)
    for (const [condition, holds] of CONDITIONS) {
      const asked = `${question}${condition}?`;
      expect(await answer(asked), asked).toEqual(figure(ROWS.filter(holds)));
    }
});

it("gives the right figure or none, whatever is added to a question", async () => {
  const conditions = fc.constantFrom(...CONDITIONS, ...CONDITIONS, ...HARD_CONDITIONS);
  let answered = 0;
  const property = fc.asyncProperty(
    fc.constantFrom(...QUESTIONS, ...BEYOND_IT),
    fc.array(conditions, { minLength: 1, maxLength: 2 }),
    async ([question, figure], added) => {
      const asked = `${question}${added.map(([words]) => words).join("")}?`;
      const rows = await answer(asked);
      if (!rows?.length) return;
      answered++;
      const meant = ROWS.filter((row) => added.every(([, holds]) => holds(row)));
      expect(rows, asked).toEqual(figure(meant));
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 600 });
  expect(answered).toBeGreaterThan(50);
});

it("declines a question that comes with a field which may narrow it", async () => {
  expect(await answer({ message: "Total amount", city: "Berlin" })).toBeNull();
});

it("lists the top rows", async () => {
  const rows = await answer("Show the top 1 sales by amount");
  const highest = ROWS.filter(({ amount }) => amount === Math.max(...amounts(ROWS)));
  expect(rows.toSorted()).toEqual(highest.map(Object.values).toSorted());
});
