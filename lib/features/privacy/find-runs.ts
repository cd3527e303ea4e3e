// The trees of runs that hold a person's words, by the ids of their roots.
import type { TaskAnswer } from "@/lib/core/task-views";
import type { RunContext } from "@/lib/engine/records/run";
import { query } from "@/lib/engine/records/store";
import type { Person } from "./person";

export type GivenAnswer = TaskAnswer & { task_id: string; root_id: string; decision: string };

/** The runs, each after the replays, reports and runs of the author that copy from it, so that an erasure cut short finds them again. */
export async function withCopies(rootIds: string[]): Promise<string[]> {
  const found = new Set(rootIds);
  for (let latest = rootIds; latest.length > 0;) {
    const copies = await query<{ id: string }>(
      `WITH tree AS (SELECT ARRAY(SELECT id FROM executions WHERE root_id = ANY($1)) AS ids)
       SELECT id FROM executions, tree WHERE replay_of = ANY(ids)
       UNION SELECT id FROM executions, tree WHERE source_id = ANY(ids)
       UNION SELECT id FROM executions JOIN quotations ON quoted_by = id, tree WHERE execution_id = ANY(ids)`,
      [latest],
    );
    latest = copies.map(({ id }) => id).filter((id) => !found.has(id));
    for (const id of latest) found.add(id);
  }
  return [...found].reverse();
}

export async function ownRuns({ projectId, kind, id, subject }: Person): Promise<string[]> {
  const roots = await query<{ id: string }>(
    `SELECT id FROM executions
     WHERE project_id = $1 AND depth = 1 AND (user_kind = $2 AND user_id = $3 OR subject = $4)`,
    [projectId, kind, id, subject],
  );
  return roots.map((root) => root.id);
}

/** What they typed or mailed has flowed on through these, and cannot be told from the rest. */
export async function otherRuns(person: Person, own: string[]): Promise<string[]> {
  const filledIn = (await answersOf(person)).filter(({ values }) => Object.keys(values).length > 0);
  const found = new Set([...filledIn.map(({ root_id }) => root_id), ...(await mailedRuns(person))]);
  for (const id of own) found.delete(id);
  return [...found];
}

/** SQL only narrows the search, as it cannot look into JSON that holds a NUL. */
export async function answersOf({ projectId, email }: Person): Promise<GivenAnswer[]> {
  if (!email) return [];
  const rows = await query<Omit<GivenAnswer, keyof TaskAnswer> & { answer: string }>(
    `SELECT t.id AS task_id, e.root_id, w.status AS decision, w.answer
     FROM tasks t JOIN waits w ON w.id = t.id JOIN executions e ON e.id = w.execution_id
     WHERE t.project_id = $1 AND strpos(w.answer, $2) > 0`,
    [projectId, JSON.stringify(email)],
  );
  return rows
    .map(({ answer, ...row }) => ({ ...row, ...(JSON.parse(answer) as TaskAnswer) }))
    .filter(({ by }) => by === email);
}

async function mailedRuns({ projectId, email }: Person): Promise<string[]> {
  if (!email) return [];
  const address = email.toLowerCase();
  const rows = await query<{ id: string; context: RunContext }>(
    `SELECT id, context FROM executions
     WHERE project_id = $1 AND trigger = 'email' AND strpos(lower(context::text), $2) > 0`,
    [projectId, address],
  );
  const isSender = (from = ""): boolean =>
    from
      .toLowerCase()
      .split(/[\s<>,"]+/)
      .includes(address);
  return rows
    .filter((row) => isSender(row.context.triggerDetails?.headers.from))
    .map(({ id }) => id);
}
