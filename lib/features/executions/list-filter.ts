import { z } from "zod";
import { closedObject, plainText } from "@/lib/core/parse";
import {
  FINAL_STATUSES,
  LONGEST_SEARCH,
  RATINGS,
  TRIGGERS,
  UNFINISHED_STATUSES,
} from "@/lib/core/run";
import { cursorKeys, readCursor } from "@/lib/platform/db/cursor";
import { PERIODS, periodStart } from "./periods";
import { calledBy, type Condition, equals, outsideTests, workflowIdOf } from "./selection";

const STATUSES: readonly string[] = [...UNFINISHED_STATUSES, ...FINAL_STATUSES];

const statuses = z
  .string()
  .transform((text) => [...new Set(text.split(","))])
  .refine(
    (names) => names.every((name) => STATUSES.includes(name)),
    `must be one of ${STATUSES.join(", ")}, or several with commas between them`,
  );

const time = z.iso
  .datetime({ offset: true, error: "must be a time such as 2030-01-31T09:00:00Z" })
  .transform((text) => new Date(text));

export const filterSchema = closedObject({
  workflow_id: plainText(100).optional(),
  /** The workflow of the run's parent. */
  called_by: plainText(100).optional(),
  conversation_id: plainText(200).optional(),
  status: statuses.default([]),
  trigger: z.enum(TRIGGERS).optional(),
  user_id: plainText(200).optional(),
  feedback: z.enum(RATINGS).optional(),
  /** Whether a Super Agent reported a gap. */
  gap: z.enum(["true", "false"]).optional(),
  period: z.enum(PERIODS).optional(),
  from: time.optional(),
  to: time.optional(),
  q: z.string().trim().max(LONGEST_SEARCH).optional(),
  /** Child runs are left out unless this is `true`. */
  children: z.enum(["true", "false"]).optional(),
  /** `false` leaves out the runs of saved tests and all below them, as the overview does. */
  tests: z.enum(["true", "false"]).optional(),
  ...cursorKeys,
});

type Filter = z.infer<typeof filterSchema>;

/** For every filter but the status, the depth and the search. */
export async function conditionsOf(projectId: string, filter: Filter): Promise<Condition[]> {
  const { workflow_id, called_by, conversation_id, trigger, user_id, period, from, to } = filter;
  const conditions: (Condition | "" | false | undefined)[] = [
    workflow_id && equals("workflow_id", await workflowIdOf(projectId, workflow_id)),
    called_by && calledBy(await workflowIdOf(projectId, called_by)),
    conversation_id && inConversation(conversation_id),
    trigger && equals("trigger", trigger),
    user_id && equals("user_id", user_id),
    filter.feedback && rated(projectId, filter.feedback),
    filter.gap && withGap(projectId, filter.gap === "true"),
    period && ((bind) => `started_at >= ${bind(periodStart(period, Date.now()))}`),
    from && ((bind) => `started_at >= ${bind(from)}`),
    to && ((bind) => `started_at < ${bind(to)}`),
    filter.tests === "false" && outsideTests(projectId),
    filter.cursor && olderThan(...readCursor(filter.cursor)),
  ];
  return conditions.filter((condition) => typeof condition === "function");
}

function inConversation(id: string): Condition {
  return (bind) => `id IN (SELECT id FROM executions WHERE conversation_key = ${bind(id)}
                           UNION SELECT execution_id FROM turns WHERE conversation_id = ${bind(id)})`;
}

function rated(projectId: string, rating: string): Condition {
  return (bind) => `id IN (SELECT execution_id FROM feedback
                           WHERE project_id = ${bind(projectId)} AND rating = ${bind(rating)})`;
}

function withGap(projectId: string, isWanted: boolean): Condition {
  return (bind) =>
    isWanted
      ? `id IN (SELECT unnest(ARRAY[root_id, execution_id]) FROM gap_reports WHERE project_id = ${bind(projectId)})`
      : `NOT EXISTS (SELECT FROM gap_reports r WHERE r.root_id = executions.id OR r.execution_id = executions.id)`;
}

function olderThan(startedAt: string, id: string): Condition {
  return (bind) => `(started_at, id) < (${bind(startedAt)}::timestamptz, ${bind(id)})`;
}
