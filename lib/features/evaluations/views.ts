import { z } from "zod";
import { closedObject, plainText } from "@/lib/core/parse";
import { timestamp, tokenUsageSchema } from "@/lib/core/view-schemas";
import { testSchema } from "@/lib/core/workflow/tests";

export const MOST_CASES = 5000;
const MOST_RUNS_ADDED = 200;
export const MOST_CHANGES_LISTED = 200;
const MOST_EXPECTED = 20;

const text = (longest: number): z.ZodString => plainText(longest).trim().min(1);
const names = (longest: number): z.ZodArray<z.ZodString> =>
  z.array(text(longest)).max(MOST_EXPECTED);

export const setInputSchema = closedObject({
  name: text(200),
  workflow_id: text(100).describe("The id or slug of the workflow that is asked."),
});

export const setUpdateSchema = setInputSchema.partial();

const userShape = testSchema.pick({
  user_id: true,
  user_name: true,
  user_email: true,
  user_attributes: true,
  user_groups: true,
}).shape;

export const caseInputSchema = closedObject({
  question: text(4000),
  capabilities: names(200)
    .nullish()
    .describe("The slugs or names of just those that must be taken. `[]` expects none."),
  citations: names(500).nullish().describe("Paths of documents, each of which must be cited."),
  answer: text(1000).nullish().describe("A text that the answer must contain."),
  rubric: text(2000).nullish().describe("What a model must find true of the answer."),
  ...userShape,
});
export type CaseInput = z.infer<typeof caseInputSchema>;

export const caseUpdateSchema = caseInputSchema.partial();

export const addCasesSchema = closedObject({
  cases: z.array(caseInputSchema).min(1).max(MOST_CASES),
});

export const addRunsSchema = closedObject({
  execution_ids: z.array(text(100)).min(1).max(MOST_RUNS_ADDED).nullish(),
  gap_id: text(100).nullish().describe("The runs of this gap that the caller may read."),
  capabilities: caseInputSchema.shape.capabilities.describe(
    "In place of what each run took and cited.",
  ),
}).refine((it) => !it.execution_ids !== !it.gap_id, "must have either execution_ids or gap_id");

export const importQuerySchema = closedObject({
  replace: z
    .enum(["true", "false"])
    .optional()
    .describe("Deletes the cases that are not in the file, except those made from runs."),
});

export const caseSchema = z
  .object({
    id: z.string(),
    question: z.string(),
    capabilities: z.array(z.string()).nullable().describe("Slugs. Null if they are not checked."),
    citations: z.array(z.string()),
    answer: z.string().nullable(),
    rubric: z.string().nullable(),
    ...userShape,
    source_execution_id: z.string().nullable().describe("The run that it was made from."),
  })
  .meta({ id: "EvaluationCase" });
export type CaseView = z.infer<typeof caseSchema>;

export const addedSchema = z
  .object({ added: z.int(), updated: z.int(), deleted: z.int(), notes: z.array(z.string()) })
  .meta({ id: "AddedCases" });
export type Added = z.infer<typeof addedSchema>;

export const setSchema = z
  .object({
    id: z.string(),
    project_id: z.string(),
    name: z.string(),
    workflow_id: z.string(),
    workflow_name: z.string().nullable().describe("Null if the workflow was deleted."),
    cases: z.int(),
    withheld_cases: z.int().describe("Of those, the ones from runs that the caller may not read."),
    created_at: timestamp,
  })
  .meta({ id: "EvaluationSet" });
export type SetView = z.infer<typeof setSchema>;

export const startSchema = closedObject({
  drafts: z
    .union([z.literal("all"), z.array(text(100)).max(1000)], 'must be "all", or a list of slugs')
    .nullish()
    .describe("The workflows whose drafts stand in as published, even if they never were."),
  connection: text(200).nullish().describe("The id or name of a connection to try."),
  judge: text(200).nullish().describe("The connection that judges rubrics. Else the default."),
  concurrency: z.int().min(1).max(16).nullish().describe("Cases at once. Else 4."),
});
export type StartRequest = z.infer<typeof startSchema>;

const estimateSchema = z
  .object({ value: z.number(), low: z.number(), high: z.number() })
  .meta({ id: "Estimate", description: "A share, with its 95% interval." });
export type Estimate = z.infer<typeof estimateSchema>;

const modelSchema = z.object({ name: z.string(), model: z.string() }).nullable();

export const evaluationSchema = z
  .object({
    id: z.string(),
    set_id: z.string(),
    project_id: z.string(),
    status: z.enum(["running", "finished", "cancelled"]),
    version: z.int().nullable().describe("Of the workflow that is asked. Null for its draft."),
    drafts: z.array(z.string()).describe("The slugs of the drafts that stand in."),
    connection: modelSchema,
    judge: modelSchema,
    notes: z.array(z.string()).describe("What was left out."),
    cases: z.int(),
    checked: z.int(),
    passed: z.int(),
    errors: z.int().describe("Cases that count as wrong because their run or the judge failed."),
    model_judged: z.int().describe("Cases in whose verdict a model had a part."),
    offline_planner: z.boolean(),
    accuracy: estimateSchema.nullable().describe("Of the checked cases, with Wilson's interval."),
    usage: tokenUsageSchema.describe("Of the runs, without the judge."),
    judge_cost: z.number().nullable(),
    median_ms: z.number().nullable().describe("Of the runs that succeeded."),
    p95_ms: z.number().nullable(),
    created_at: timestamp,
    finished_at: timestamp.nullable(),
  })
  .meta({ id: "Evaluation" });
export type EvaluationView = z.infer<typeof evaluationSchema>;

export const evaluationDetailSchema = z
  .object({
    ...evaluationSchema.shape,
    confusion: z
      .array(
        z.object({ expected: z.array(z.string()), taken: z.array(z.string()), cases: z.int() }),
      )
      .describe("Which capabilities were taken for which, by slug. Mistakes come first."),
    baseline_id: z
      .string()
      .nullable()
      .describe("The latest earlier evaluation of what was published, or else of anything."),
  })
  .meta({ id: "EvaluationDetail" });
export type EvaluationDetail = z.infer<typeof evaluationDetailSchema>;

const failureSchema = z.object({
  check: z.enum(["run", "answered", "capabilities", "citations", "answer", "rubric", "judge"]),
  message: z.string(),
});
export type CaseFailure = z.infer<typeof failureSchema>;

const runSchema = z.object({
  id: z.string(),
  answer: z.string().describe("Its first 4,000 characters."),
  citations: z.array(z.string()),
  notes: z.array(z.string()).describe("Its error, and the writes that were stopped."),
  judge_reason: z.string().nullable().describe("Written by a model."),
});
export type ResultRun = z.infer<typeof runSchema>;

export const resultSchema = z
  .object({
    id: z.string(),
    question: z.string(),
    passed: z.boolean().nullable().describe("Null until it is checked."),
    model_judged: z.boolean(),
    failures: z.array(failureSchema),
    taken: z.array(z.string()).describe("The slugs of the capabilities that were taken."),
    cost: z.number().nullable(),
    duration_ms: z.int().nullable(),
    execution: runSchema.nullable().describe("Null if it never started, or has been pruned."),
  })
  .meta({ id: "EvaluationResult" });
export type ResultView = z.infer<typeof resultSchema>;

export const pageQuerySchema = closedObject({
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export const resultQuerySchema = pageQuerySchema.extend({
  passed: z.enum(["true", "false"]).optional(),
});

export const comparisonQuerySchema = closedObject({
  baseline: text(100).describe("The id of another evaluation of the same set."),
});

export const comparisonSchema = z
  .object({
    cases: z.int().describe("Those that both checked, and that were not edited in between."),
    gained: z.int(),
    lost: z.int(),
    rerouted: z.int().describe("They took other capabilities, with the same verdict."),
    errors: z.int().describe("Of the gained and lost, those where a run or the judge failed."),
    difference: estimateSchema.nullable().describe("In accuracy on those cases."),
    changes: z
      .array(
        z.object({
          change: z.enum(["lost", "gained", "rerouted"]),
          before: resultSchema,
          after: resultSchema,
        }),
      )
      .describe(`The first ${MOST_CHANGES_LISTED} that the caller may read, losses first.`),
  })
  .meta({ id: "EvaluationComparison" });
export type Comparison = z.infer<typeof comparisonSchema>;
