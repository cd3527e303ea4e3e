import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { authorizeProject } from "@/lib/access/authorize";
import { closedObject, parseRequest, plainText } from "@/lib/contract/parse";
import { FINAL_STATUSES, UNFINISHED_STATUSES } from "@/lib/contract/run";
import { database } from "@/lib/db/client";
import { readCursor, writeCursor } from "@/lib/db/cursor";
import { SUMMARY_COLUMNS, summarySource } from "./summary";
import { TRIGGERS, type ExecutionListItem, type Page } from "./views";

const PREVIEW_LENGTH = 200;

const filterSchema = closedObject({
  workflow_id: plainText(100).optional(),
  conversation_id: plainText(200).optional(),
  status: z.enum([...UNFINISHED_STATUSES, ...FINAL_STATUSES]).optional(),
  trigger: z.enum(TRIGGERS).optional(),
  /** Child runs are left out unless this is `true`. */
  children: z.enum(["true", "false"]).optional(),
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

/** Newest first. `query` holds the filters as they stand in a URL. */
export async function listExecutions(
  actor: Actor,
  projectId: string,
  query: Record<string, string>,
): Promise<Page<ExecutionListItem>> {
  const role = await authorizeProject(actor, projectId, "member");
  const filter = parseRequest(filterSchema, query);

  const values: unknown[] = [];
  const value = (item: unknown): string => `$${values.push(item)}`;
  const project = value(projectId);
  const conditions = [`project_id = ${project}`];
  if (filter.children !== "true") conditions.push("depth = 1");
  if (filter.status) conditions.push(`status = ${value(filter.status)}`);
  if (filter.trigger) conditions.push(`trigger = ${value(filter.trigger)}`);
  if (filter.workflow_id) {
    const key = value(filter.workflow_id);
    const bySlug = `SELECT id FROM workflows WHERE project_id = ${project} AND slug = ${key}`;
    conditions.push(`workflow_id = coalesce((${bySlug}), ${key})`);
  }
  if (filter.conversation_id) {
    const key = value(filter.conversation_id);
    conditions.push(`id IN (SELECT id FROM executions WHERE conversation_key = ${key}
                            UNION SELECT execution_id FROM turns WHERE conversation_id = ${key})`);
  }
  if (role !== "admin" && actor.kind === "user") {
    conditions.push(`user_kind = 'member' AND user_id = ${value(actor.id)}`);
  }
  if (filter.cursor) {
    const [startedAt, id] = readCursor(filter.cursor);
    conditions.push(`(started_at, id) < (${value(startedAt)}::timestamptz, ${value(id)})`);
  }

  const page = `(SELECT * FROM executions WHERE ${conditions.join(" AND ")}
                 ORDER BY started_at DESC, id DESC LIMIT ${value(filter.limit + 1)})`;
  const { rows } = await database().pool.query<ExecutionListItem>(
    `SELECT ${SUMMARY_COLUMNS}, left(e.input::text, ${PREVIEW_LENGTH}) AS input_preview
     FROM ${summarySource(page)} ORDER BY e.started_at DESC, e.id DESC`,
    values,
  );
  const data = rows.slice(0, filter.limit);
  const last = rows.length > filter.limit ? data.at(-1) : undefined;
  return {
    data: data.map((row) => ({ ...row, input_preview: preview(row.input_preview) })),
    next_cursor: last ? writeCursor(last.started_at, last.id) : null,
  };
}

/** The message itself when that is all there is, else the JSON, which may have been cut anywhere. */
function preview(json: string): string {
  const message = /^\{"message":"((?:[^"\\]|\\u[\da-f]{4}|\\[^u])*)(?:"\}?|\\\w{0,4})?$/.exec(json);
  return message ? (JSON.parse(`"${message[1]}"`) as string) : json;
}
