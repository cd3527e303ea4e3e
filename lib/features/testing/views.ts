import { z } from "zod";
import { closedObject, jsonValue, plainText } from "@/lib/core/parse";
import { MAX_TEST_NAME, testSchema } from "@/lib/core/workflow/tests";

const testFailureSchema = z
  .object({
    check: z
      .enum([
        "invalid",
        "not_stubbed",
        "unfinished",
        "status",
        "calls",
        "not_calls",
        "steps",
        "output",
        "stubs",
      ])
      .describe(
        "The key of `expect` that was not met, `stubs` if the draft no longer gives what a stub says, or why the test could not be judged.",
      ),
    message: z.string().describe("A sentence that says what was expected and what happened."),
    expected: jsonValue.optional(),
    actual: jsonValue.optional(),
  })
  .meta({ id: "TestFailure" });

export type TestFailure = z.infer<typeof testFailureSchema>;

const testResultSchema = z
  .object({
    workflow_id: z.string().describe("The workflow whose document holds the test."),
    workflow_slug: z.string(),
    workflow_name: z.string(),
    name: z.string(),
    passed: z.boolean(),
    execution_id: z.string().nullable().describe("Null if the test could not start."),
    duration_ms: z.number(),
    failures: z.array(testFailureSchema),
    notes: z.array(z.string()).describe("What it could not check, because a stub hides a draft."),
  })
  .meta({ id: "TestResult" });

export type TestResult = z.infer<typeof testResultSchema>;

export const testReportSchema = z
  .object({
    passed: z.int(),
    failed: z.int(),
    results: z.array(testResultSchema).describe("The workflow's own tests come first."),
  })
  .meta({ id: "TestReport" });

export type TestReport = z.infer<typeof testReportSchema>;

export const testRequestSchema = closedObject({
  /** Runs only the draft's own test of this name. */
  name: plainText(MAX_TEST_NAME).nullish(),
  /** False leaves out the tests of the workflows that reach it. */
  callers: z.boolean().nullish(),
});

export const proposedTestSchema = z
  .object({
    workflow_id: z.string(),
    workflow_name: z.string(),
    test: testSchema,
    notes: z.array(z.string()).describe("Where the test may differ from the run."),
    needs_review: z
      .boolean()
      .describe("The run is somebody else's, so it is saved only by sending `test` back."),
  })
  .meta({ id: "ProposedTest" });

export type ProposedTest = z.infer<typeof proposedTestSchema>;

export const saveAsTestSchema = closedObject({
  name: testSchema.shape.name.nullish(),
  /** In place of the proposed expectations. */
  expect: testSchema.shape.expect.nullish(),
  /** In place of the whole proposal. */
  test: testSchema.nullish(),
});

export const savedTestSchema = proposedTestSchema
  .extend({
    revision: z.int().describe("The draft's, with the test in it."),
  })
  .meta({ id: "SavedTest" });

export type SavedTest = z.infer<typeof savedTestSchema>;
