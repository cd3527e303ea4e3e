import { z } from "zod";
import { invalid } from "@/lib/core/errors";
import { abridged, type Json } from "@/lib/core/json";
import { closedObject, jsonObject } from "@/lib/core/parse";
import { checkTests } from "@/lib/core/workflow/check-tests";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { testsIn } from "@/lib/core/workflow/tests";
import { getExecution } from "@/lib/features/executions/read";
import { testDrafts } from "@/lib/features/testing/test-workflow";
import { prisma } from "@/lib/platform/db/client";
import { analyzeDraft } from "@/lib/projects/workflows";
import { problemsOf, type Desk, type OpenDraft } from "./desk";
import { hide } from "./hidden";

const LONGEST_VALUE = 2000;
const TRIAL_NAME = "A trial by the author";

export const trialSchema = closedObject({
  input: jsonObject
    .optional()
    .describe("Runs it once with this input. Without one, its saved tests run."),
  stubs: jsonObject
    .optional()
    .describe("For that input: outputs by node id, given in place of running those nodes."),
  user_id: z.string().optional().describe("For that input: a made-up user."),
  user_attributes: jsonObject.optional(),
});

/** What runs is the draft as the model sees it, so no node can hand the model a secret in disguise. */
export async function tryDraft(
  { actor, projectId, executionId, signal }: Desk,
  open: OpenDraft,
  trial: z.infer<typeof trialSchema>,
): Promise<object> {
  const problems = await problemsOf(open);
  if (problems.length > 0)
    throw invalid("invalid_workflow", "It cannot be tested", await hide(problems, open));
  const document = await hide(open.draft, open);
  const isTrial = trial.input !== undefined || testsIn(document).length === 0;
  const written = isTrial ? [{ ...trial, name: TRIAL_NAME, expect: {} } as Json] : document.tests;
  const tests = checkTests(written, (await analyzeDraft(document)).graph);
  const draft = { id: open.id, slug: wantedSlug(document) ?? open.slug, document, tests };
  const options = { withCallers: false, isSealed: true, signal };
  const report = await testDrafts(actor, projectId, [draft], options);
  if (executionId) {
    // The model may have tried it with a user's question, which must go when that user's runs do.
    const runIds = report.results.flatMap(({ execution_id }) => execution_id ?? []);
    await prisma().quotation.createMany({
      data: runIds.map((quotedBy) => ({ executionId, quotedBy })),
    });
  }
  const results = report.results.map(({ name, passed, execution_id, failures }) => ({
    name,
    passed,
    execution_id,
    failures: failures.map(({ message }) => message),
  }));
  const runId = isTrial && results[0]?.execution_id;
  if (!runId) return hide({ results }, open);
  const { output, steps } = await hide(await getExecution(actor, runId), open);
  return {
    ...(await hide(results[0], open)),
    output: bounded(output),
    steps: steps.map((it) => ({ node: it.node_id, status: it.status, output: bounded(it.output) })),
  };
}

/** Hide its secrets first: half of one would not be recognised. */
export function bounded(value: Json): Json {
  const text = JSON.stringify(value);
  return text.length > LONGEST_VALUE ? abridged(text, LONGEST_VALUE) : value;
}
