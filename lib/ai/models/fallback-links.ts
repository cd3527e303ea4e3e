// Keeps each `fallback_llm_config_id` pointing at a model server of its project, and never in a circle.
import { invalid } from "@/lib/core/errors";
import type { Transaction } from "@/lib/platform/db/client";
import { fallbackChain, optionsOf, type ConnectionState } from "@/lib/projects/stored-connection";

/** The connection with its fallback given by id, where it may have been given by name. */
export async function resolveFallback(
  transaction: Transaction,
  { projectId, id }: { projectId: string; id?: string },
  state: ConnectionState,
): Promise<ConnectionState> {
  const wanted = state.options.fallback_llm_config_id;
  if (wanted === null) return state;
  const rows = await transaction.connection.findMany({ where: { projectId, kind: "chat" } });
  const fallback =
    rows.find((row) => row.id === wanted) ?? rows.find(({ name }) => name === wanted);
  if (!fallback) throw refusal("must be the id or the name of a chat connection of this project");
  if (optionsOf(fallback).api === "offline") {
    throw refusal("must not be the offline planner, which is not a language model");
  }
  if (fallbackChain(fallback, rows).some((row) => row.id === id)) {
    throw refusal("must not lead back to this connection");
  }
  return { ...state, options: { ...state.options, fallback_llm_config_id: fallback.id } };
}

/** For when the connection is deleted, or becomes the offline planner. */
export async function dropAsFallback(
  transaction: Transaction,
  { projectId, id }: { projectId: string; id: string },
): Promise<void> {
  const rows = await transaction.connection.findMany({ where: { projectId } });
  for (const row of rows.filter((other) => optionsOf(other).fallback_llm_config_id === id)) {
    const options: object = { ...optionsOf(row), fallback_llm_config_id: null };
    await transaction.connection.update({ where: { id: row.id }, data: { options } });
  }
}

function refusal(rule: string): Error {
  const path = "fallback_llm_config_id";
  return invalid("invalid_request", "The request is not valid", [
    { code: "invalid_value", message: `${path} ${rule}.`, node_id: null, path },
  ]);
}
