import type { ExecutionUser } from "@/lib/core/execution-views";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { database } from "@/lib/platform/db/client";

const MOST_OF_EACH_KIND = 20;

export const querySchema = closedObject({ q: plainText(200).default("") });

// `ids` hops from one user to the next in the index, so it costs the same however many runs each has.
const STATEMENT = `
  WITH RECURSIVE ids AS (
    (SELECT user_id FROM executions WHERE project_id = $1 AND user_id >= $2 ORDER BY user_id LIMIT 1)
    UNION ALL
    SELECT next.* FROM ids, LATERAL (
      SELECT user_id FROM executions
      WHERE project_id = $1 AND user_id > ids.user_id ORDER BY user_id LIMIT 1
    ) next
  )
  (SELECT u.id, u.name FROM users u
   WHERE (u.id = $2 OR strpos(lower(u.name), lower($2)) > 0)
     AND u.id = (SELECT min(user_id) FROM executions WHERE project_id = $1 AND user_id >= u.id)
   ORDER BY lower(u.name) LIMIT $3)
  UNION ALL
  SELECT user_id, NULL FROM (SELECT * FROM ids WHERE user_id NOT IN (SELECT id FROM users) LIMIT $3) nearest
  WHERE starts_with(user_id, $2)`;

/** Those who have runs: accounts by a part of their name, then API users by the start of their id. */
export async function listExecutionUsers(
  actor: Actor,
  projectId: string,
  query: Record<string, string>,
): Promise<ExecutionUser[]> {
  await authorizeProject(actor, projectId, "admin");
  const { q } = parseRequest(querySchema, query);
  const values = [projectId, q, MOST_OF_EACH_KIND];
  return (await database().pool.query<ExecutionUser>(STATEMENT, values)).rows;
}
