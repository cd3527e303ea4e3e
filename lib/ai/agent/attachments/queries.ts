import { MAX_RESULT_LENGTH } from "@/lib/ai/capabilities/call-record";
import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import { failureOf, type Warning } from "@/lib/core/errors";
import { fence } from "@/lib/core/fence";
import type { ToolCall, ToolMessage } from "@/lib/core/model";
import type { EffectContext, Span } from "@/lib/core/node-context";
import type { QueryResult } from "@/lib/files/reading/reading";
import { queryTables } from "@/lib/files/stored/query";
import { MOST_CAPABILITIES, SEARCH_TOOL } from "../capability-search";
import { withOwnTools } from "../own-tools";
import type { QuerySpanData } from "../records";
import { queryTool, type Table } from "./tables";
import { isQueryTool } from "./wording";

/** What model servers take in a request, less the recall tool. */
const MOST_TOOLS = 127;
const MOST_QUERIES_A_TURN = 20;
const TRUNCATED =
  "\nThere are more rows than these. Do not count or add them up: aggregate, filter or page in SQL.";

/** A search may add capabilities later. The further tools search those and documents, and report gaps. */
function roomTaken({ tools }: Toolbox): number {
  return tools.includes(SEARCH_TOOL) ? MOST_CAPABILITIES + 3 : tools.length;
}

/** The toolbox with a tool for each table. A table past the limit of tools is read through another's. */
export function withQueries(
  toolbox: Toolbox,
  tables: Table[],
  context: EffectContext,
  signal: AbortSignal,
): Toolbox {
  if (tables.length === 0) return toolbox;
  const tools = tables.slice(0, MOST_TOOLS - roomTaken(toolbox)).map(queryTool);
  const names = tools.map(({ name }) => name);

  async function query(call: ToolCall, turn: number, index: number): Promise<ToolMessage> {
    const sql = typeof call.arguments.sql === "string" ? call.arguments.sql : "";
    const record = (status: Span["status"], outcome: Partial<QuerySpanData>): void => {
      const data: QuerySpanData = {
        call_id: call.id,
        turn,
        sql,
        result: null,
        error: null,
        ...outcome,
      };
      context.record.span({
        key: `query:${turn}:${index}`,
        kind: "query",
        name: call.name,
        status,
        data,
      });
    };
    const reply = { role: "tool", tool_call_id: call.id } as const;
    const refusal = refusalOf(call, sql, index, names);
    if (refusal) {
      record("refused", { error: refusal });
      return { ...reply, content: refusal.message, failed: true };
    }
    record("running", {});
    const outcome = await context
      .checkpoint("query", async () => {
        signal.throwIfAborted();
        return fitted(await queryTables(tables, sql, signal));
      })
      .catch(failureOf);
    if ("code" in outcome) {
      record("failed", { error: outcome });
      // An error may quote the file's cells.
      const value = { error: { ...outcome } };
      return { ...reply, content: fence(call.name, JSON.stringify(value)), value, failed: true };
    }
    record("succeeded", { result: outcome });
    const content =
      fence(call.name, JSON.stringify(outcome)) + (outcome.truncated ? TRUNCATED : "");
    return { ...reply, content, value: { ...outcome }, failed: false };
  }

  return withOwnTools(toolbox, {
    tools,
    takes: ({ name }) => isQueryTool(name),
    call: async (calls, turn) => {
      const replies: ToolMessage[] = [];
      for (const [index, call] of calls.entries()) replies.push(await query(call, turn, index));
      return replies;
    },
  });
}

function refusalOf(call: ToolCall, sql: string, index: number, names: string[]): Warning | null {
  if (!names.includes(call.name)) {
    const message = `There is no such tool. Tables are queried with: ${names.join(", ")}.`;
    return { code: "unknown_tool", message };
  }
  if (index >= MOST_QUERIES_A_TURN) {
    return {
      code: "too_many_queries",
      message: `Make at most ${MOST_QUERIES_A_TURN} queries in a turn.`,
    };
  }
  if (sql.trim() !== "") return null;
  return {
    code: "invalid_arguments",
    message: call.unusable ?? 'Give the query as text: { "sql": "SELECT …" }.',
  };
}

/** Whole rows only, so that the model never reads part of a value as all of it. */
function fitted({ columns, rows, truncated }: QueryResult): QueryResult {
  let room = MAX_RESULT_LENGTH - JSON.stringify({ columns, rows: [], truncated: false }).length;
  const tooMany = rows.findIndex((row) => (room -= JSON.stringify(row).length + 1) < 0);
  return tooMany < 0
    ? { columns, rows, truncated }
    : { columns, rows: rows.slice(0, tooMany), truncated: true };
}
