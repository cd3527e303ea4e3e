import { RE2JS } from "re2js";

export interface Pattern {
  test: (text: string) => boolean;
  toString: () => string;
}

/** Compiles a builder's regular expression for a linear-time engine. Throws if it cannot. */
export function compilePattern(source: string): Pattern {
  const compiled = RE2JS.compile(RE2JS.translateRegExp(source));
  return { test: (text) => compiled.test(text), toString: () => source };
}

export const PATTERN_HINT = "Lookarounds and back-references are not supported.";
