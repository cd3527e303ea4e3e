import { LRUCache } from "lru-cache";
import { offlinePlanner } from "@/lib/ai/planner/offline-planner";
import { StepError } from "@/lib/core/errors";
import { storableText } from "@/lib/core/json";
import type { Model, ModelChoice } from "@/lib/core/model";
import { sharedRead } from "@/lib/platform/db/shared-read";
import { settings } from "@/lib/platform/settings/settings";
import { DEFAULT_CONNECTION_OPTIONS } from "@/lib/projects/connection-schema";
import {
  optionsOf,
  stateOf,
  type ConnectionRow,
  type ConnectionState,
} from "@/lib/projects/stored-connection";

const ENVIRONMENT_NAME = "OPENAI_ variables";
const PLANNER_MODEL = "offline-planner";

/** Keyed by all that a client is made of, so a changed connection never finds a stale one. */
const clients = new LRUCache<string, Model>({ max: 500 });

/** `reference` is a connection's id or name. Null is the project's default. */
export async function chooseModel(
  projectId: string,
  reference: string | null,
): Promise<ModelChoice> {
  const wanted = reference === null ? null : storableText(reference);
  const rows = await sharedRead<Pick<ConnectionRow, "id" | "name" | "options">>({
    name: "choose-connection",
    text: `SELECT id, name, options FROM connections
           WHERE project_id = $1 AND coalesce($2 IN (id, name), is_default)`,
    values: [projectId, wanted],
  });
  const row = rows.find(({ id }) => id === wanted) ?? rows[0];
  if (row) {
    const { api, model, structured_output } = optionsOf(row);
    const connection = { connection_id: row.id, connection_name: row.name };
    return {
      ...connection,
      model: model ?? PLANNER_MODEL,
      offline: api === "offline",
      structured_output: api === "offline" || structured_output !== "none",
    };
  }
  if (wanted !== null) throw missingConnection(wanted);
  const model = environmentConnection().options.model ?? "";
  return {
    connection_id: null,
    connection_name: ENVIRONMENT_NAME,
    model,
    offline: false,
    structured_output: true,
  };
}

/** Reads the connection as it is now, so that a replaced key takes effect in mid-run. */
export async function openModel(projectId: string, choice: ModelChoice): Promise<Model> {
  if (choice.offline) return offlinePlanner(projectId);
  if (choice.connection_id === null) {
    return serverModel(JSON.stringify(settings().openai), ENVIRONMENT_NAME, environmentConnection);
  }
  const rows = await sharedRead<ConnectionRow>({
    name: "read-connection",
    text: `SELECT id, project_id AS "projectId", name, options, secrets, trusted FROM connections WHERE id = $1`,
    values: [choice.connection_id],
  });
  const [row] = rows;
  if (row?.projectId !== projectId) throw missingConnection(choice.connection_name);
  if (optionsOf(row).api === "offline") return offlinePlanner(projectId);
  return serverModel(JSON.stringify(row), row.name, () => stateOf(row));
}

async function serverModel(key: string, name: string, read: () => ConnectionState): Promise<Model> {
  const cached = clients.get(key);
  if (cached) return cached;
  // The `openai` package is large, and an instance that uses only the planner never needs it.
  const { ServerModel } = await import("./client/server-model");
  const model = new ServerModel(name, read());
  clients.set(key, model);
  return model;
}

/** Whoever sets the variables runs the instance, so their address is trusted. */
function environmentConnection(): ConnectionState {
  const { openai } = settings();
  if (!openai) {
    throw new StepError(
      "no_model",
      "This project has no model. Add a connection under Settings → Models (the offline planner " +
        "needs no key), or set OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_MODEL.",
    );
  }
  const options = { ...DEFAULT_CONNECTION_OPTIONS, base_url: openai.baseUrl, model: openai.model };
  return { options, secrets: { apiKey: openai.apiKey, headers: {} }, trusted: true };
}

function missingConnection(reference: string): StepError {
  return new StepError(
    "no_model",
    `This project has no model connection "${reference}". ` +
      "Choose another on the node, or add it under Settings → Models.",
  );
}
