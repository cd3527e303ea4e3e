import fc from "fast-check";
import { expect, it } from "vitest";
import { occurrences } from "./occurrences";

it("finds what a regular expression finds, for short and long words in repetitive text", () => {
  const unit = fc.constantFrom("a", "b", "a".repeat(40), "ab".repeat(20));
  const words = fc.string({ unit, minLength: 1, maxLength: 6 });
  const property = fc.property(words, fc.array(fc.option(unit, { freq: 3 })), (word, parts) => {
    const text = parts.map((part) => part ?? word).join("");
    const found = [...text.matchAll(new RegExp(word, "g"))];
    expect(occurrences(text, word)).toEqual(found.map(({ index }) => [index, index + word.length]));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
