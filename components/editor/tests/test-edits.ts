import { listOf, objectOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { asDraft } from "../document/drawable";
import { type Edit, setDocumentKey } from "../document/edits";
import { freeName, unlessEmpty } from "../document/values";

const LONGEST_BASE = 180;

/** The tests as typed. Each may be of any shape. */
export function testsOf(draft: JsonObject): Json[] {
  return listOf(draft.tests);
}

export function testName(test: Json | undefined): string {
  return textOf(objectOf(test).name);
}

function changeTests(change: (tests: Json[]) => Json[]): Edit {
  return (document) => {
    const tests = change(testsOf(asDraft(document)));
    return setDocumentKey("tests", unlessEmpty(tests))(document);
  };
}

function named(test: JsonObject, base: string, tests: Json[]): JsonObject {
  return { ...test, name: freeName(base, tests.map(testName), " ") };
}

export function addTest(input: JsonObject): Edit {
  return changeTests((tests) => [
    ...tests,
    named({ name: "", input, expect: { status: "succeeded" } }, "New test", tests),
  ]);
}

export function updateTest(index: number, change: (test: JsonObject) => JsonObject): Edit {
  return changeTests((tests) => tests.map((it, at) => (at === index ? change(objectOf(it)) : it)));
}

/** The copy follows its original. */
export function duplicateTest(index: number): Edit {
  return changeTests((tests) => {
    const base = `${[...testName(tests[index])].slice(0, LONGEST_BASE).join("")} copy`;
    return tests.toSpliced(index + 1, 0, named(objectOf(tests[index]), base, tests));
  });
}

export function removeTest(index: number): Edit {
  return changeTests((tests) => tests.toSpliced(index, 1));
}
