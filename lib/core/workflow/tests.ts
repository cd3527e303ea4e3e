import { z } from "zod";
import type { Problem } from "../errors";
import { groupsSchema } from "../groups";
import { isJsonObject, type Json, type JsonObject } from "../json";
import { closedObject, jsonObject, jsonValue, plainText } from "../parse";
import { PROVIDER_STUB } from "../rehearsal";
import { FINAL_STATUSES } from "../run";
import { OPERATORS } from "./rule";

export const MAX_TESTS = 100;
export const MAX_TEST_NAME = 200;
/** For each of a test's `stubs`, `calls`, `not_calls` and `output`. */
const MAX_TEST_ENTRIES = 100;

/** Starts the key of a stub of an Agent's MCP tool, as it starts that tool's name. */
const TOOL_STUB_PREFIX = "mcp_";

/** Whether the key of a stub names an MCP tool or the context provider, which no project lists. */
export function namesService(key: string): boolean {
  return key === PROVIDER_STUB || key.startsWith(TOOL_STUB_PREFIX);
}

const slug = z.string().min(1).max(200);

const expectedCallSchema = z.union(
  [slug, closedObject({ slug, arguments: jsonObject.nullish() })],
  "must be a workflow's slug, or an object with its slug and some of its arguments",
);

/** A Condition's rule. `left` is a path in the output, or `$` for all of it. `right` is no template. */
const outputRuleSchema = closedObject({
  left: z.string().min(1).max(1000),
  op: z.enum(OPERATORS),
  right: jsonValue.optional(),
});

export const testSchema = closedObject({
  name: plainText(MAX_TEST_NAME).regex(/\S/, "must not be empty"),
  input: jsonObject.nullish(),
  user_id: plainText(200).min(1).nullish(),
  user_name: plainText(200).nullish(),
  user_email: plainText(320).nullish(),
  user_attributes: jsonObject.nullish(),
  user_groups: groupsSchema.nullish(),
  /** Outputs, by the id of a node of this document, a workflow's slug, an MCP tool's name or `context_provider`. */
  stubs: z
    .record(z.string(), jsonValue)
    .refine(
      (stubs) => Object.keys(stubs).length <= MAX_TEST_ENTRIES,
      `must have at most ${MAX_TEST_ENTRIES} entries`,
    )
    .nullish(),
  expect: closedObject({
    /** `succeeded` if it is left out. */
    status: z.enum(FINAL_STATUSES).nullish(),
    calls: z.array(expectedCallSchema).max(MAX_TEST_ENTRIES).nullish(),
    not_calls: z.array(slug).max(MAX_TEST_ENTRIES).nullish(),
    output: z.array(outputRuleSchema).max(MAX_TEST_ENTRIES).nullish(),
  }),
});

export type WorkflowTest = z.infer<typeof testSchema>;
export type ExpectedCall = z.infer<typeof expectedCallSchema>;
export type OutputRule = z.infer<typeof outputRuleSchema>;

/** A document's tests as typed. Each may be of any shape. */
export function testsIn(document: { tests?: unknown }): Json[] {
  return Array.isArray(document.tests) ? (document.tests as Json[]) : [];
}

/** What to call a test that may not be valid. */
export function nameOfTest(test: Json, index: number): string {
  const name = isJsonObject(test) ? testSchema.shape.name.safeParse(test.name).data : undefined;
  return name ?? `Test ${index + 1}`;
}

export function callOf(call: ExpectedCall): { slug: string; arguments: JsonObject } {
  return typeof call === "string"
    ? { slug: call, arguments: {} }
    : { slug: call.slug, arguments: call.arguments ?? {} };
}

/** An output rule's `left` as a reference whose root is `output`. */
export function outputReference(left: string): string {
  const path = left.trim().replace(/^\$(?:\.|(?=\[)|$)/, "");
  return path === "" || path.startsWith("[") ? `output${path}` : `output.${path}`;
}

/** Such a problem stops a publish, and never a run. */
export function isTestProblem({ node_id, path }: Pick<Problem, "node_id" | "path">): boolean {
  return node_id === null && /^tests(?:\.|$)/.test(path);
}
