import {
  allOf,
  calledBy,
  type Condition,
  equals,
  select,
} from "@/lib/features/executions/selection";
import { prisma } from "@/lib/platform/db/client";
import { COUNT_FAILURES } from "./figures";
import type { CapabilityFigures } from "./views";

/** A model may make up any number of tool names. */
const MOST_REFUSED_NAMES = 200;

interface Scope {
  visible: Condition[];
  from: Date;
  /** Only the calls that this workflow's agents made. */
  callerId: string | undefined;
}

/** Most called first, under the name that each workflow has now, if it still exists. */
export async function capabilityFigures(scope: Scope): Promise<CapabilityFigures[]> {
  const [started, refused] = await Promise.all([startedCalls(scope), refusedCalls(scope)]);
  const byId = new Map(started.map((row) => [row.workflow_id, row]));
  for (const row of refused) {
    const known = byId.get(row.workflow_id);
    if (known) known.refused += row.refused;
    else byId.set(row.workflow_id, row);
  }
  const workflows = await prisma().workflow.findMany({
    where: { id: { in: [...byId.keys()] } },
    select: { id: true, name: true },
  });
  const names = new Map(workflows.map(({ id, name }) => [id, name]));
  return [...byId.values()]
    .map((row) => ({ ...row, workflow_name: names.get(row.workflow_id) ?? row.workflow_name }))
    .sort((a, b) => b.calls - a.calls || a.workflow_name.localeCompare(b.workflow_name));
}

function startedCalls({ visible, from, callerId }: Scope): Promise<CapabilityFigures[]> {
  const calls = [...visible, equals("trigger", "agent"), ...(callerId ? [calledBy(callerId)] : [])];
  return select(
    (bind) => `
      SELECT workflow_id, max(workflow_name) AS workflow_name, count(*)::int AS calls,
             ${COUNT_FAILURES} AS errors, 0 AS refused
      FROM executions WHERE ${allOf(calls, bind)} AND started_at >= ${bind(from)}
      GROUP BY workflow_id`,
  );
}

/** A span names its workflow only inside its JSON, so one span of each tool name is read for it. */
async function refusedCalls({ visible, from, callerId }: Scope): Promise<CapabilityFigures[]> {
  const callers = [...visible, ...(callerId ? [equals("workflow_id", callerId)] : [])];
  const tools = await select<{ refused: number; data: Partial<CapabilityFigures> }>(
    (bind) => `
      SELECT refused, data FROM (
        SELECT count(*)::int AS refused, max(id) AS id FROM spans
        WHERE status = 'refused' AND kind = 'call' AND started_at >= ${bind(from)}
          AND execution_id IN (SELECT id FROM executions WHERE ${allOf(callers, bind)})
        GROUP BY name ORDER BY refused DESC LIMIT ${MOST_REFUSED_NAMES}
      ) tools JOIN spans USING (id)`,
  );
  return tools.flatMap(({ refused, data: { workflow_id, workflow_name } }) =>
    workflow_id && workflow_name
      ? [{ workflow_id, workflow_name, calls: 0, errors: 0, refused }]
      : [],
  );
}
