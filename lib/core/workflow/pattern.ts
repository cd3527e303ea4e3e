import { RE2JS } from "re2js";

export interface Pattern {
  test: (text: string) => boolean;
  toString: () => string;
}

let ready: ReadonlyMap<string, Pattern> | undefined;

/** Compiles a builder's regular expression for a linear-time engine. Throws if it cannot. */
export function compilePattern(source: string): Pattern {
  const known = ready?.get(source);
  if (known) return known;
  const compiled = RE2JS.compile(RE2JS.translateRegExp(source));
  return { test: (text) => compiled.test(text), toString: () => source };
}

/** Within `work`, these patterns are not compiled again. They are kept by their sources. */
export function withPatterns(patterns: ReadonlyMap<string, Pattern>, work: () => void): void {
  ready = patterns;
  try {
    work();
  } finally {
    ready = undefined;
  }
}

export const PATTERN_HINT = "Lookarounds and back-references are not supported.";
