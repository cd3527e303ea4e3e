import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isFilled } from "./cell";
import { delimitedRows, findDialect } from "./delimited";
import { readNumber } from "./numbers";
import { understand } from "./understand";

const SEEDED = { seed: 4, numRuns: 300 };
const quote = (cell) => `"${cell.replaceAll('"', '""')}"`;

function read(text) {
  const dialect = findDialect(text);
  const all = [...delimitedRows(text, dialect)];
  const table = understand({ rows: () => all }, dialect.separator);
  const cellsOf = ({ cells }) =>
    table.columns.map(({ index, write }) => (isFilled(cells[index]) ? write(cells[index]) : null));
  return {
    ...table,
    names: table.columns.map(({ name }) => name),
    rows: all.filter(table.isData).map(cellsOf),
    codes: table.warnings.map(({ code }) => code),
  };
}

describe("a column", () => {
  const SAME = null;
  test.each([
    [";", ["1,5", "1.234,56"], "DECIMAL(18,2)", ["1.5", "1234.56"], []],
    [",", ["1,234.5", "(20)", "−3", "1'000"], "DECIMAL(18,1)", ["1234.5", "-20", "-3", "1000"], []],
    [",", ["12,34,567", "1 000"], "BIGINT", ["1234567", "1000"], []],
    [",", ["1.234", "2.5e-3", "１２"], "DECIMAL(18,4)", ["1.234", "0.0025", "12"], []],
    [",", ["$1,200.00", "-$3"], "DECIMAL(18,2)", ["1200.00", "-3"], ["unit_removed"]],
    [";", ["12,5 %", "100 %"], "DECIMAL(18,3)", ["0.125", "1.00"], ["unit_removed"]],
    [",", ["$1", "€2"], "VARCHAR", SAME, ["mixed_units"]],
    [",", ["5%", "7"], "VARCHAR", SAME, ["mixed_units"]],
    [",", ["1,234", "12"], "BIGINT", ["1234", "12"], ["ambiguous_number"]],
    [";", ["1.234", "12"], "VARCHAR", SAME, ["ambiguous_number"]],
    [";", ["1.5", "1,5"], "VARCHAR", SAME, ["mixed_column"]],
    [",", ["00123", "456"], "VARCHAR", SAME, []],
    [",", ["+4917012345", "12E3"], "VARCHAR", SAME, []],
    [",", ["NA", "US", "null"], "VARCHAR", SAME, []],
    [",", ["1", "NA", "3"], "VARCHAR", SAME, ["mixed_column"]],
    [",", ["12345678901234567890", "1"], "VARCHAR", SAME, ["long_number"]],
    [",", ["1.23457E+14"], "VARCHAR", SAME, ["long_number"]],
    [",", ["3/4/2026", "5/6/2026"], "VARCHAR", SAME, ["ambiguous_date"]],
    [",", ["3/4/2026", "13/4/2026"], "DATE", ["2026-04-03", "2026-04-13"], []],
    [",", ["3/4/2026", "4/13/2026"], "DATE", ["2026-03-04", "2026-04-13"], []],
    [";", ["03.04.2026", "Jul 2, 2026"], "DATE", ["2026-04-03", "2026-07-02"], []],
    [",", ["2026-02-28", "2026-02-30"], "VARCHAR", SAME, ["mixed_column"]],
    [",", ["2026-07-02T01:00+02:00"], "TIMESTAMP", ["2026-07-01 23:00:00"], ["time_zone"]],
    [",", ["12:05 AM", "1:30 pm"], "TIME", ["00:05:00", "13:30:00"], []],
    [",", ["TRUE", "false"], "BOOLEAN", ["true", "false"], []],
  ])("split by %j with %j is %s", (separator, cells, type, values, codes) => {
    const lines = cells.map((cell, index) => index + separator + quote(cell));
    const table = read([`id${separator}value`, ...lines].join("\n"));
    expect(table.columns[1].type).toBe(type);
    expect(table.rows.map((row) => row[1])).toEqual(values ?? cells);
    expect(table.codes).toEqual(codes);
    for (const { message } of table.warnings) expect(message).toContain('Column "value"');
  });
});

describe("a table", () => {
  test.each([
    ["a decimal comma", "a;b\n1,5;x", "a b", "1.5 x", []],
    ["a declared separator", "sep=|\r\na|b\r\n1|x,y", "a b", "1 x,y", []],
    ["spaces after commas", 'a, b, c\n1, x, "y,z"', "a b c", "1 x y,z", []],
    ["one column with commas", "price\n1,5\n2,25", "price", "1.5|2.25", []],
    ["blank rows", "a,b\n\n1,x\n,\n2,y\n\n", "a b", "1 x|2 y", []],
    ["titles", "Sales\nFrom:,2026-01-01\n\na,b\n1,x\n\nSource: us", "a b", "1 x", ["note_rows"]],
    ["units", "a,b\n-,kg\nx,2\ny,3", "a b", "x 2|y 3", ["note_rows"]],
    ["dashes for units", "a,b\n-,-\n1,2\n3,4", "a b", "1 2|3 4", ["note_rows"]],
    [
      "a wrapped header",
      "a,Unit,Net\nb,price,cost\nx,1,2",
      "a b Unit price Net cost",
      "x 1 2",
      ["joined_header"],
    ],
    [
      "years under names",
      "a,b,c\n,2025,2025\nx,1,2",
      "a b 2025 c 2025",
      "x 1 2",
      ["joined_header"],
    ],
    [
      "a first row of placeholders",
      "a,b,c\nx,open,open\ny,1,2",
      "a b c",
      "x open open|y 1 2",
      ["mixed_column"],
    ],
    ["a total", "a,b\nx,1\ny,2\nTotal,3", "a b", "x 1|y 2", ["total_row"]],
    ["a firm called Total", "a,b\nShell,1\nTotal,3", "a b", "Shell 1|Total 3", ["total_row"]],
    ["a last row with one cell", "a,b\nx,1\ny,", "a b", "x 1|y ", []],
    ["ragged rows", "a,b\n1\n2,x\n3,y,z", "a b column_3", "1  |2 x |3 y z", ["ragged_rows"]],
    ["odd headers", ",a,A,a_2\n1,2,3,4", "column_1 a A_3 a_2", "1 2 3 4", []],
    ["years as headers", "a,2025,2026\nx,1,2", "a 2025 2026", "x 1 2", []],
    ["no header", "x,1\ny,2", "column_1 column_2", "x 1|y 2", ["no_header"]],
    ["a repeated header", "a,b\n1,x\na,b\n2,y", "a b", "1 x|2 y", ["repeated_header"]],
    [
      "units under blanks",
      "a,b,,\n,kg,lb,g\nx,1,2,3\ny,4,5,6",
      "a b column_3 column_4",
      "x 1 2 3|y 4 5 6",
      ["note_rows"],
    ],
    [
      "a title over currencies",
      "Rates,draft\nland,USD,EUR\nx,1,2\ny,3,4",
      "land USD EUR",
      "x 1 2|y 3 4",
      ["note_rows"],
    ],
    ["a size like a unit", "a,b\nshirt,m\nshoe,42", "a b", "shirt m|shoe 42", ["mixed_column"]],
    [
      "unnamed columns of words",
      "a,b,c,,\nd,e,f,g,h\ni,j,k,l,m",
      "a b c column_4 column_5",
      "d e f g h|i j k l m",
      ["ambiguous_header"],
    ],
    [
      "notes of two cells",
      "a,b\nx,1\n\nPrepared by,Jane\nOn,2026-01-01",
      "a b",
      "x 1",
      ["note_rows"],
    ],
    ["a note with commas", "a,b\nx,1\nNote: rounded, unaudited", "a b", "x 1", ["note_rows"]],
    ["a labelled count", "a,b,c\nx,1,2\nRows:,1", "a b c", "x 1 2", ["note_rows"]],
    ["a short row over a note", "a,b\nx,1\ny,\n,see above", "a b", "x 1|y ", ["note_rows"]],
    ["a missing value after a gap", "a,b\nx,1\n\ny,n/a", "a b", "x 1|y n/a", ["mixed_column"]],
    ["double spacing", "a,b\r\r\nx,1\r\r\ny,\r\r\n", "a b", "x 1|y ", []],
    [
      "subtotals",
      "a,b\nx,1\ny,2\nN Total,3\nz,4\nS Total,4\nGrand Total,7",
      "a b",
      "x 1|y 2|z 4",
      ["total_row"],
    ],
    ["a total with no name", "a,b\nx,1\ny,2\n,3", "a b", "x 1|y 2", ["total_row"]],
    [
      "dates as Excel counts them",
      "a,orderDate\nx,46205",
      "a orderDate",
      "x 46205",
      ["date_serial"],
    ],
    ["amounts of that size", "updates,due\n46205,46205", "updates due", "46205 46205", []],
    ["an unclosed quote", 'a,b\n1,"x\n2,y', "a b", '1 "x|2 y', []],
  ])("is found despite %s", (_, text, names, rows, codes) => {
    const table = read(text);
    expect(table.names.join(" ")).toBe(names);
    expect(table.rows.map((row) => row.join(" ")).join("|")).toBe(rows);
    expect([...new Set(table.codes)]).toEqual(codes);
  });
});

describe("for any input", () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'ab1.,;\t" \r\né') });

  test("quoted cells come back as they were written", () => {
    const grid = fc.array(fc.array(awkward, { minLength: 1 }));
    const marks = [fc.constantFrom(...",;\t|"), fc.constantFrom("\n", "\r\n", "\r")];
    const property = fc.property(grid, ...marks, (rows, separator, end) => {
      const text = rows.map((cells) => cells.map(quote).join(separator)).join(end);
      const parsed = [...delimitedRows(text, { separator, isDeclared: false })];
      expect(parsed.map(({ cells }) => cells)).toEqual(rows);
    });
    fc.assert(property, SEEDED);
  });

  test("a filled row is the header, data, or a note that is warned of", () => {
    const property = fc.property(fc.array(awkward, { minLength: 1 }), (lines) => {
      const text = `${lines.join("\n")}\nz`;
      const all = [...delimitedRows(text, findDialect(text))];
      const { rows, notes, headerRow, codes } = read(text);
      const filled = all.filter(({ cells }) => cells.some(isFilled));
      expect(rows.length + notes.length + Number(headerRow !== null)).toBe(filled.length);
      expect(codes.length).toBeGreaterThanOrEqual(Math.min(notes.length, 1));
    });
    fc.assert(property, SEEDED);
  });

  test("an amount keeps its value in every locale's spelling", () => {
    const locale = fc.constantFrom(["en-US", "."], ["de-DE", ","], ["fr-FR", ","], ["en-IN", "."]);
    const property = fc.property(fc.integer(), locale, (cents, [name, mark]) => {
      const written = (cents / 100).toLocaleString(name, { minimumFractionDigits: 2 });
      expect(readNumber(written, mark)?.value).toBe((cents / 100).toFixed(2));
    });
    fc.assert(property, SEEDED);
  });
});
