import { z } from "zod";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { PERIOD_SPANS, PERIODS } from "@/lib/features/executions/periods";
import {
  type Condition,
  equals,
  outsideTests,
  visibleRuns,
  workflowIdOf,
} from "@/lib/features/executions/selection";
import type { Actor } from "@/lib/platform/access/actor";
import { answerFigures } from "./answers";
import { bucketEdges } from "./bucket-edges";
import { capabilityFigures } from "./capabilities";
import { runFigures, spendFigures } from "./figures";
import type { Figures, Overview } from "./views";

export const querySchema = closedObject({
  period: z.enum(PERIODS).default("7d"),
  workflow_id: plainText(100).optional(),
  time_zone: plainText(100)
    .refine(isTimeZone, "must name a time zone, such as Europe/Berlin")
    .default("UTC"),
});

const NOTHING: Figures = {
  runs: 0,
  failures: 0,
  median_ms: null,
  p95_ms: null,
  input_tokens: 0,
  output_tokens: 0,
  cost: null,
  unpriced_requests: 0,
};

/** Counts the top-level runs that the actor may see or, for one workflow, its runs at any depth. */
export async function getOverview(
  actor: Actor,
  projectId: string,
  query: Record<string, string>,
): Promise<Overview> {
  const visible = [...(await visibleRuns(actor, projectId)).visible, outsideTests(projectId)];
  const { period, workflow_id, time_zone } = parseRequest(querySchema, query);
  const workflowId = workflow_id ? await workflowIdOf(projectId, workflow_id) : undefined;
  const edges = bucketEdges(period, time_zone, Date.now());
  const from = edges[0]!;
  const counted: Condition[] = [
    ...visible,
    workflowId ? equals("workflow_id", workflowId) : equals("depth", 1),
    (bind) => `started_at >= ${bind(from)} AND started_at < ${bind(edges.at(-1))}`,
  ];
  const [runs, { spend, users }, answers, capabilities] = await Promise.all([
    runFigures(counted, edges),
    spendFigures(counted, edges),
    answerFigures(projectId, counted),
    capabilityFigures({ visible, from, callerId: workflowId }),
  ]);
  const figuresOf = (bucket: number | null): Figures => ({
    ...NOTHING,
    ...runs.get(bucket),
    ...spend.get(bucket),
  });
  return {
    from: from.toISOString(),
    unit: PERIOD_SPANS[period].unit,
    totals: figuresOf(null),
    answers,
    buckets: edges.slice(1).map((to, index) => ({
      from: edges[index]!.toISOString(),
      to: to.toISOString(),
      ...figuresOf(index + 1),
    })),
    capabilities,
    users,
  };
}

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}
