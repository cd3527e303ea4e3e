import fc from "fast-check";
import { expect, it } from "vitest";
import { exactDecimal } from "./driver";
import { bind } from "./statement";
import { looksLikeRead, tokensOf } from "./tokens";

const PIECES = [
  "'",
  '"',
  "`",
  "\\",
  "--",
  " ",
  "\n",
  "#",
  "/*",
  "*/",
  "$$",
  "E",
  "\0",
  "in (",
  ")",
];
const sql = fc.array(fc.constantFrom(...PIECES)).map((pieces) => pieces.join(""));
const dialects = fc.constantFrom("postgres", "mysql");

it("splits any text without losing a character, and never writes a value into it", () => {
  const property = fc.property(sql, dialects, (text, dialect) => {
    expect(
      tokensOf(text, dialect)
        .map((it) => it.text)
        .join(""),
    ).toBe(text);
    let bound = "";
    try {
      bound = bind({ text, values: [...text].map(() => "VALUE") }, dialect).sql;
    } catch (error) {
      expect(error.code).toBe("invalid_query");
    }
    expect(bound).not.toMatch(/VALUE|\0/);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it("sends a list as an array only where PostgreSQL expects one", () => {
  const text = "SELECT \0::jsonb, \0::text[] WHERE a = ANY(\0) AND b not in ( \0 )";
  expect(bind({ text, values: [[1], ["a"], [2], [3]] }, "postgres")).toEqual({
    sql: "SELECT $1::jsonb, $2::text[] WHERE a = ANY($3) AND b <> ALL($4)",
    parameters: ["[1]", ["a"], [2], [3]],
  });
});

it("tells a read from a write by its code alone", () => {
  expect(looksLikeRead("/* delete */ (SELECT 'update' FROM t WHERE a = {{ input.insert }})")).toBe(
    true,
  );
  expect(looksLikeRead("WITH x AS (DELETE FROM t RETURNING 1) SELECT 1")).toBe(false);
});

it("keeps as text a decimal that a double would change", () => {
  const texts = ["-19.9900", "0.10000000000000001", "9007199254740993", "NaN", "0.000"];
  expect(texts.map(exactDecimal)).toEqual([-19.99, ...texts.slice(1, 4), 0]);
});
