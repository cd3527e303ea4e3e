import fc from "fast-check";
import { expect, it } from "vitest";
import { withheldImages } from "./images";
import { fairShares } from "./shares";
import { nameTables, queryTool } from "./tables";

const file = (name, sheets = [null], columns = []) => ({
  file: { name },
  datasets: sheets.map((sheet) => ({ sheet, columns, rows: 1, notes: [] })),
});

it("names tables after their files and sheets", () => {
  const files = [
    file("sales.csv"),
    file("Sales.xlsx", ["Only"]),
    file("Größe Q1.xlsx", ["Süd", "北"]),
    file("blackboard.csv"),
    file("売上.csv"),
    file("2026.tsv"),
  ];
  expect(
    nameTables(files)
      .map(({ name }) => name)
      .join(" "),
  ).toBe("sales sales_2 grosse_q1_sud grosse_q1_sheet2 blackboard_2 data t_2026");
});

it("gives legal, distinct tools whatever the names", () => {
  const name = fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 300, size: "max" }),
    fc.constant("x".repeat(80)),
  );
  const property = fc.property(fc.array(name), (names) => {
    const columns = names.map((name) => ({ name, type: "VARCHAR" }));
    const tools = nameTables(names.map((name) => file(name, names, columns))).map(queryTool);
    expect(new Set(tools.map(({ name }) => name)).size).toBe(tools.length);
    expect(
      tools.filter((tool) => !/^\w{9,64}$/.test(tool.name) || tool.description.length > 1024),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 25 });
});

it("gives the room that a short text leaves to the long ones", () => {
  expect(fairShares([500, 10, 0, 900], 100)).toEqual([45, 10, 0, 45]);
});

it("withholds an image that is too large, and then the oldest", () => {
  const images = [9, 9, 11, 9].map((megabytes, id) => ({
    id,
    media_type: "image/png",
    size: megabytes * 2 ** 20,
  }));
  expect([...withheldImages(images).keys()]).toEqual([2, 0]);
});
