import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { createScope } from "@/lib/core/workflow/scope";
import { executor } from "./executor";
import { holds } from "@/lib/core/workflow/apply-rule";

const scopeOf = (input) =>
  createScope({ root: () => input, schemaOf: () => undefined, limits: DEFAULT_LIMITS });
const test = (value, op, right) => holds({ left: "input.value", op, right }, scopeOf({ value }));

describe("a Condition's rules", () => {
  it.each([
    [1, "eq", 1, true],
    [200, "eq", "200", true],
    [200, "ne", "200.0", false],
    ["007", "eq", "7", false],
    [true, "eq", "true", true],
    [5, "gt", "3", true],
    ["9", "gt", "100", false],
    ["9007199254740993123", "gt", "9007199254740993122", true],
    ["pear", "gt", "apple", true],
    ["2026-03-01T10:00:00+02:00", "gt", "2026-03-01T09:00:00Z", false],
    ["2026-03-01T11:00:00+02:00", "eq", "2026-03-01T09:00:00.000Z", true],
    ["2026-03-01T09:00:00.0002Z", "gt", "2026-03-01T09:00:00.0001Z", true],
    ["2026-03-01T00:30:00+02:00", "gte", "2026-03-01", true],
    [{ a: [1], b: 2 }, "eq", { b: 2, a: [1] }, true],
    [null, "ne", 0, true],
    [10, "gt", 9, true],
    [9, "gte", 9, true],
    ["2026-01-02", "lt", "2026-01-10", true],
    [9, "lte", 8, false],
    ["per-diem", "contains", "diem", true],
    [[{ a: 1 }], "contains", { a: 1 }, true],
    ["T-1", "starts_with", "T-", true],
    ["T-1", "ends_with", "T", false],
    ["Berlin", "matches", "(?i)^ber", true],
    [`${"a".repeat(200)}!`, "matches", "^(a+)+$", false],
    [2, "in", ["2", 3], true],
    [2, "in", ["two", 3], false],
    [0, "exists", undefined, true],
    [null, "exists", undefined, false],
    [undefined, "exists", undefined, false],
    [undefined, "is_empty", undefined, true],
    [[], "is_empty", undefined, true],
    [0, "is_empty", undefined, false],
  ])("%j %s %j is %s", (value, op, right, expected) => {
    expect(test(value, op, right)).toBe(expected);
  });

  it.each([
    [null, "gt", 1],
    [5, "gt", "three"],
    [200, "eq", "OK"],
    [200, "ne", ""],
    [true, "eq", "yes"],
    [2, "in", ["two"]],
    [5, "contains", "5"],
    ["a", "in", "abc"],
  ])("%j %s %j fails the step, since the two cannot be compared", (value, op, right) => {
    expect(() => test(value, op, right)).toThrow(
      expect.objectContaining({ code: "type_mismatch" }),
    );
  });

  it("takes the first true case, stops at a rule that decides, and passes previous on", () => {
    const big = [
      { left: "input.n", op: "exists" },
      { left: "input.n", op: "gt", right: 5 },
    ];
    const cases = [
      { id: "big", match: "all", rules: big },
      { id: "some", match: "any", rules: big.slice(0, 1) },
    ];
    const run = (input) => executor.run({ cases }, { scope: scopeOf(input), previous: "kept" });
    expect([{ n: 9 }, { n: 1 }, {}].map(run)).toEqual(
      ["big", "some", "else"].map((branch) => ({ branch, output: "kept" })),
    );
  });
});
