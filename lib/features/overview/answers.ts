import { loadOffer } from "@/lib/ai/capabilities/candidates";
import { HAS_GAP } from "@/lib/engine/records/summary";
import { allOf, type Condition, select } from "@/lib/features/executions/selection";
import type { AnswerFigures } from "./views";

/** Drafts and replays report no gaps, so they would all count as answered. */
const IS_QUESTION = `version IS NOT NULL AND status IN ('succeeded', 'failed', 'timed_out')
  AND NOT EXISTS (SELECT FROM executions root WHERE executions.depth > 1 AND root.id = executions.root_id
                  AND (root.version IS NULL OR root.trigger = 'replay'))
  AND trigger <> 'replay'`;

/** A question is a run of a front door that came to its end. */
export async function answerFigures(projectId: string, runs: Condition[]): Promise<AnswerFigures> {
  const { candidates } = await loadOffer(projectId);
  const doors = candidates.filter(({ published }) => published?.contains_orchestrator);
  const [figures] = await select<AnswerFigures>(
    (bind) => `
      SELECT * FROM (
        SELECT count(*)::int AS questions, count(*) FILTER (WHERE has_gap)::int AS with_gap,
               count(*) FILTER (WHERE status = 'succeeded' AND NOT has_gap)::int AS answered
        FROM (SELECT status, ${HAS_GAP} FROM (
          SELECT id, status FROM executions WHERE ${allOf(runs, bind)} AND ${IS_QUESTION}
          AND workflow_id = ANY(${bind(doors.map((door) => door.workflow_id))})) e OFFSET 0) questions
      ) asked, (
        SELECT count(*) FILTER (WHERE rating = 'up')::int AS thumbs_up,
               count(*) FILTER (WHERE rating = 'down')::int AS thumbs_down
        FROM feedback WHERE project_id = ${bind(projectId)}
        AND execution_id IN (SELECT id FROM executions WHERE ${allOf(runs, bind)})
      ) rated`,
  );
  return figures!;
}
