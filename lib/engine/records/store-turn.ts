import type { NewTurn } from "../handle";
import type { Run } from "./run";

/** Adds a value to a statement, and gives its placeholder. */
export type Bind = (value: unknown) => string;

/** Clauses that store a turn, and its conversation if that is new, if `run` gives the run's row. */
export function turnClauses(run: Run, turn: NewTurn, bind: Bind): string {
  const { conversationId, key, title, position, message, attachments } = turn;
  const at = new Date(run.startedAt);
  const conversation = [
    ...[conversationId, run.projectId, run.workflowId, run.user?.kind, run.user?.id, run.keyId],
    ...[key === conversationId ? null : key, title, run.isTest, at, at],
  ];
  return `conversation AS (
      INSERT INTO conversations AS c
        (id, project_id, workflow_id, user_kind, user_id, key_id, key, title, draft, created_at, updated_at)
      SELECT ${conversation.map(bind).join(", ")} FROM run
      ON CONFLICT (id) DO UPDATE SET updated_at = excluded.updated_at, draft = excluded.draft,
        title = coalesce(nullif(c.title, ''), excluded.title)
      RETURNING id
    ), turn AS (
      INSERT INTO turns (execution_id, conversation_id, position, message, attachments)
      SELECT run.id, conversation.id, ${[position, message, JSON.stringify(attachments)].map(bind).join(", ")}
      FROM run, conversation
    )`;
}

/** Another turn took the same position first, in this process or any other. */
export function isTurnTaken(error: unknown): boolean {
  return (error as { constraint?: string }).constraint === "turns_conversation_id_position_key";
}
