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
/** For each of a test's lists, and its stubs. */
export const MAX_TEST_ENTRIES = 100;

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

const heldFileSchema = closedObject({
  /** Wherever the test has this text as a value, it stands for the file's id. */
  id: z.string().min(1).max(200),
  name: plainText(255).min(1),
  media_type: plainText(200).nullish(),
  text: z.string().nullish(),
  base64: z
    .string()
    .regex(/^[A-Za-z\d+/\s]*(?:={1,2}\s*)?$/, "must be base64")
    .nullish(),
}).refine(
  ({ text, base64 }) => (typeof text === "string") !== (typeof base64 === "string"),
  "must have either text or base64",
);

function entriesOf<Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> {
  return z
    .record(z.string(), value)
    .refine(
      (entries) => Object.keys(entries).length <= MAX_TEST_ENTRIES,
      `must have at most ${MAX_TEST_ENTRIES} entries`,
    );
}

export const testSchema = closedObject({
  name: plainText(MAX_TEST_NAME).regex(/\S/, "must not be empty"),
  input: jsonObject.nullish(),
  attachments: z.array(z.string()).max(MAX_TEST_ENTRIES).nullish(),
  user_id: plainText(200).min(1).nullish(),
  user_name: plainText(200).nullish(),
  user_email: plainText(320).nullish(),
  user_attributes: jsonObject.nullish(),
  user_groups: groupsSchema.nullish(),
  /** Outputs, by the id of a node of this document, a workflow's slug, an MCP tool's name or `context_provider`. */
  stubs: entriesOf(jsonValue).nullish(),
  expect: closedObject({
    /** `succeeded` if it is left out. */
    status: z.enum(FINAL_STATUSES).nullish(),
    calls: z.array(expectedCallSchema).max(MAX_TEST_ENTRIES).nullish(),
    not_calls: z.array(slug).max(MAX_TEST_ENTRIES).nullish(),
    /** By node id: it must run, and its input must hold this. */
    steps: entriesOf(jsonObject).nullish(),
    output: z.array(outputRuleSchema).max(MAX_TEST_ENTRIES).nullish(),
  }),
  files: z.array(heldFileSchema).max(MAX_TEST_ENTRIES).nullish(),
  /** The mark of the person from whose run it was saved. It is erased with their data. */
  person: plainText(100).nullish(),
});

export type WorkflowTest = z.infer<typeof testSchema>;
export type HeldFile = z.infer<typeof heldFileSchema>;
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
