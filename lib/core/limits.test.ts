import fc from "fast-check";
import { expect, it } from "vitest";
import { nestsDeeperThan } from "./limits";

const depthOf = (value) =>
  typeof value === "object" && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;

it("finds the depth of JSON without parsing it, whatever its strings hold", () => {
  const tricky = fc.string({ unit: fc.constantFrom("[", "{", "]", '"', "\\") });
  const property = fc.property(tricky, fc.jsonValue(), (text, inner) => {
    const value = [text, { [text]: inner }];
    const json = JSON.stringify(value);
    expect(nestsDeeperThan(json, depthOf(value))).toBe(false);
    expect(nestsDeeperThan(json, depthOf(value) - 1)).toBe(true);
  });
  fc.assert(property, { seed: 7 });
});
