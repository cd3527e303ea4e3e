import { SPENDING_CAP, StepError } from "@/lib/core/errors";
import { database } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";
import { currentMonth, type Payer } from "./ledger";
import type { CapScope } from "./views";

/** Lets a statement that is sent anyway tell whether there is anything to check. */
export function hasCapsColumn(projectId: string): string {
  return `EXISTS (SELECT FROM spending_caps WHERE project_id = ${projectId}) AS "hasCaps"`;
}

/** SQL for what the project `$1` has spent in the month `$2`. */
export function spentWhere(condition: string): string {
  return `(SELECT coalesce(sum(s.cost), 0) FROM spending s
           WHERE s.project_id = $1 AND s.month = $2 AND ${condition})`;
}

// A user's own cap takes the place of the one for each user. Sums of prices are not exact.
const REACHED = `
  WITH applying AS (
    SELECT scope, amount FROM spending_caps
    WHERE project_id = $1 AND (scope, subject) IN (('project', ''), ('key', $5), ($3, $4))
    UNION ALL
    SELECT scope, amount FROM spending_caps
    WHERE project_id = $1 AND scope = 'each_user' AND $3 IN ('member', 'external')
      AND NOT EXISTS (SELECT FROM spending_caps WHERE project_id = $1 AND scope = $3 AND subject = $4))
  SELECT scope FROM applying
  WHERE amount - 1e-9 <= CASE scope
    WHEN 'project' THEN ${spentWhere("true")}
    WHEN 'key' THEN ${spentWhere("s.key_id = $5")}
    ELSE ${spentWhere("s.payer_kind = $3 AND s.payer_id = $4")} END
  ORDER BY scope = 'project' DESC LIMIT 1`;

/** Anybody may read these, so they name no amount. */
const WHO: Record<CapScope, string> = {
  project: "This project has reached its",
  each_user: "You have reached your",
  member: "You have reached your",
  external: "You have reached your",
  key: "This API key has reached its",
  anonymous: "This chat has reached its",
};

/** The message of a cap that the payer has reached, if there is one. */
export async function reachedCap(payer: Payer): Promise<string | null> {
  const { projectId, payerKind, payerId, keyId } = payer;
  const month = currentMonth();
  const { rows } = await database().pool.query<{ scope: CapScope }>({
    name: "reached-cap",
    text: REACHED,
    values: [projectId, month, payerKind, payerId, keyId],
  });
  if (!rows[0]) return null;
  const next = new Date(month);
  next.setUTCMonth(next.getUTCMonth() + 1);
  const name = next.toLocaleString("en", { month: "long", timeZone: "UTC" });
  return `${WHO[rows[0].scope]} monthly spending cap. It starts again on 1 ${name} (UTC), and an admin can raise it before then.`;
}

/** Before a model request. */
export async function checkCaps(payer: Payer): Promise<void> {
  const message = await throughOutage(() => reachedCap(payer));
  if (message) throw new StepError(SPENDING_CAP, message);
}
