// The project that the rows are about, and a way to tell that nothing in it has changed.
import { expect } from "vitest";
import { database } from "@/lib/platform/db/client";
import type { Api } from "../api-client";
import {
  draftingExamples,
  end,
  fields,
  forEach,
  humanTask,
  line,
  start,
  superAgent,
  turns,
} from "../documents";
import { startMcpServer } from "../mcp-server";
import { startModelServer } from "../model-server";
import { useSlack } from "../slack-project";
import { everybody, instanceAdmins, joined } from "./callers";

export async function createWorld(api: Api) {
  const owners = await instanceAdmins(api);
  const project = await api.project();
  const [callers, colleague, model, mcp] = await Promise.all([
    everybody(project),
    joined(project, "colleague", "builder"),
    startModelServer(draftingExamples(turns())),
    startMcpServer({ echo: { description: "Says it back." } }),
  ]);
  const connection = { name: "Default", base_url: model.url, model: "scripted" };
  await api.ok("POST", `/projects/${project.id}/llm-configs`, connection);
  const item = await project.publish(line("Item", [start(fields({ n: "number" }))]));
  const triggers = [{ id: "hook", type: "webhook" }];
  const workflows = {
    echo: await project.publish(line("Echo", [end("Echoed")], { triggers })),
    loop: await project.publish(line("Loop", [start(fields({ list: "array" })), forEach(item.id)])),
    ask: await project.publish(
      line("Ask", [humanTask("ask", { assignee: "{{ input.message }}" })]),
    ),
    door: await project.publish(line("Door", [superAgent()])),
  };
  const slack = await useSlack();
  return { slack, api, project, owners, callers, colleague, model, mcp, workflows };
}

export type World = Awaited<ReturnType<typeof createWorld>>;

const BUSY = `SELECT id FROM executions e WHERE finished_at IS NULL AND NOT (
  status = 'waiting' AND EXISTS (SELECT FROM waits WHERE execution_id = e.id AND status = 'open'))
  UNION ALL SELECT id FROM knowledge_documents WHERE status = 'indexing'
  UNION ALL SELECT id FROM tasks WHERE notice_due_at IS NOT NULL
  UNION ALL SELECT id FROM evaluations WHERE status = 'running'`;

/** Until every evaluation has ended, every run has ended or waits for a person, every document has been read and every assignee told. */
export async function untilQuiet(): Promise<void> {
  const busy = async () => (await database().pool.query(BUSY)).rows;
  await expect.poll(busy, { interval: 5, timeout: 30_000 }).toEqual([]);
}

const SELF_CHANGING: Record<string, string> = {
  api_keys: "(to_jsonb(t) - 'last_used_at')",
  collections: "(to_jsonb(t) - 'vectors_due_at' - 'vectors_error')",
  knowledge_documents: "(to_jsonb(t) - 'attempts')",
  channels: "(to_jsonb(t) - 'seen_at' - 'problem')",
};

let statement: string | undefined;

/**
 * A line for each table, which any write alters: a row's `xmin` names the transaction that wrote it.
 * Heartbeats, the time of a key's last use, tries at embedding and a channel's state change by themselves.
 */
export async function fingerprint(): Promise<string[]> {
  const { pool } = database();
  statement ??= (
    await pool.query(
      "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'executors'",
    )
  ).rows
    .map(({ tablename }) => {
      const version = SELF_CHANGING[tablename] ?? "xmin";
      return `SELECT concat_ws(' ', '${tablename}', count(*), sum(hashtext(${version}::text))) AS line FROM ${tablename} t`;
    })
    .join(" UNION ALL ");
  const { rows } = await pool.query({ name: "fingerprint", text: statement });
  return rows.map(({ line }) => line).sort();
}
