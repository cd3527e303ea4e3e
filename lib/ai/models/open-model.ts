import { LRUCache } from "lru-cache";
import { offlinePlanner } from "@/lib/ai/planner/offline-planner";
import { StepError } from "@/lib/core/errors";
import { storableText } from "@/lib/core/json";
import type { Model, ModelChoice } from "@/lib/core/model";
import { sharedRead } from "@/lib/platform/db/together";
import {
  fallbackChain,
  optionsOf,
  stateOf,
  type ConnectionRow,
} from "@/lib/projects/stored-connection";
import { ServerModel } from "./client/server-model";
import { environmentConnection, environmentModel } from "./environment-connection";
import { withFallbacks } from "./fallback";
import { pacerOf } from "./pacer";

const ENVIRONMENT_NAME = "OPENAI_ variables";
const PLANNER_MODEL = "offline-planner";

/** Keyed by all that a client is made of, so a changed connection never finds a stale one. */
const clients = new LRUCache<string, Model, () => Model>({
  max: 500,
  memoMethod: (_key, _stale, { context: create }) => create(),
});

/** `reference` is a connection's id or name. Null is the project's default. */
export async function chooseModel(
  projectId: string,
  reference: string | null,
): Promise<ModelChoice> {
  const wanted = reference === null ? null : storableText(reference);
  const rows = await sharedRead<Pick<ConnectionRow, "id" | "name" | "options">>({
    name: "choose-connection",
    text: `SELECT id, name, options FROM connections
           WHERE project_id = $1 AND kind = 'chat' AND coalesce($2 IN (id, name), is_default)`,
    values: [projectId, wanted],
  });
  const row = rows.find(({ id }) => id === wanted) ?? rows[0];
  if (row) return choiceOf(row);
  if (wanted !== null) throw missingConnection(wanted);
  return {
    connection_id: null,
    connection_name: ENVIRONMENT_NAME,
    model: await environmentModel(),
    offline: false,
    structured_output: true,
  };
}

/**
 * Reads the connection as it is now, so that a replaced key takes effect in mid-run.
 * `fallbackId` is the one of its fallbacks that has taken over, if any has.
 */
export async function openModel(
  projectId: string,
  choice: ModelChoice,
  fallbackId: string | null = null,
): Promise<Model> {
  if (choice.offline) return offlinePlanner(projectId);
  if (choice.connection_id === null) {
    const state = environmentConnection(choice.model);
    const create = (): Model => new ServerModel(ENVIRONMENT_NAME, state);
    return clients.memo(JSON.stringify(state), { context: create });
  }
  const [row] = await readConnections(projectId, choice.connection_id);
  if (!row) throw missingConnection(choice.connection_name);
  const options = optionsOf(row);
  if (options.api === "offline") return offlinePlanner(projectId);
  if (options.fallback_llm_config_id === null) return clientOf(row);
  const chain = fallbackChain(row, await readConnections(projectId, null));
  const candidates = chain.map((link) => ({ choice: choiceOf(link), open: () => clientOf(link) }));
  return withFallbacks(candidates, fallbackId);
}

/** With no id, all of the project's. */
function readConnections(projectId: string, id: string | null): Promise<ConnectionRow[]> {
  return sharedRead<ConnectionRow>({
    name: "read-connections",
    text: `SELECT id, project_id AS "projectId", name, options, secrets, trusted FROM connections
           WHERE project_id = $1 AND id = coalesce($2, id)`,
    values: [projectId, id],
  });
}

function choiceOf(row: Pick<ConnectionRow, "id" | "name" | "options">): ModelChoice {
  const { api, model, structured_output } = optionsOf(row);
  return {
    connection_id: row.id,
    connection_name: row.name,
    model: model ?? PLANNER_MODEL,
    offline: api === "offline",
    structured_output: api === "offline" || structured_output !== "none",
  };
}

function clientOf(row: ConnectionRow): Model {
  const pacer = pacerOf(row.id, optionsOf(row));
  const create = (): Model =>
    new ServerModel(row.name, stateOf(row), { pace: (send, signal) => pacer.run(send, signal) });
  return clients.memo(JSON.stringify(row), { context: create });
}

function missingConnection(reference: string): StepError {
  return new StepError(
    "no_model",
    `This project has no model connection "${reference}". ` +
      "Choose another on the node, or add it under Settings → Models.",
  );
}
