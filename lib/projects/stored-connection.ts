import { invalid, RequestError } from "@/lib/core/errors";
import { parseRequest } from "@/lib/core/parse";
import type { Connection } from "@/lib/platform/db/generated/client";
import { decrypt, encrypt } from "@/lib/platform/egress/encryption";
import { settings } from "@/lib/platform/settings/settings";
import {
  completeConnectionSchema,
  DEFAULT_CONNECTION_OPTIONS,
  DEFAULT_LOCAL_MODEL,
  type ConnectionUpdate,
} from "./connection-schema";
import type { ConnectionOptions, ConnectionView } from "./settings-views";

export type ConnectionRow = Omit<Connection, "kind" | "isDefault" | "createdAt" | "lastRequestAt">;

export interface ConnectionSecrets {
  apiKey: string | null;
  headers: Record<string, string>;
}

/** All that it takes to talk to a model. */
export interface ConnectionState {
  options: ConnectionOptions;
  secrets: ConnectionSecrets;
  trusted: boolean;
}

const NO_SECRETS: ConnectionSecrets = { apiKey: null, headers: {} };

export const NEW_CONNECTION: ConnectionState = {
  options: DEFAULT_CONNECTION_OPTIONS,
  secrets: NO_SECRETS,
  trusted: false,
};

export function optionsOf(row: Pick<Connection, "options">): ConnectionOptions {
  return { ...DEFAULT_CONNECTION_OPTIONS, ...(row.options as Partial<ConnectionOptions>) };
}

/** The connection, then its fallback among `rows`, then that one's, and so on. */
export function fallbackChain<Row extends Pick<Connection, "id" | "options">>(
  first: Row,
  rows: readonly Row[],
): Row[] {
  const chain = new Map([[first.id, first]]);
  // The map grows while it is walked.
  for (const link of chain.values()) {
    const { fallback_llm_config_id } = optionsOf(link);
    const next = rows.find(({ id }) => id === fallback_llm_config_id);
    if (next) chain.set(next.id, next);
  }
  return [...chain.values()];
}

/** What the pages call the model of the `OPENAI_` variables. Null if those are not set. */
export function describeEnvironmentModel(): string | null {
  const { openai } = settings();
  return openai && (openai.model ?? "OpenAI's newest small model");
}

export function stateOf(row: ConnectionRow): ConnectionState {
  const secrets: ConnectionSecrets = row.secrets
    ? JSON.parse(decrypt(row.secrets, row.projectId))
    : NO_SECRETS;
  return { options: optionsOf(row), secrets, trusted: row.trusted };
}

export function columnsOf(
  { options, secrets, trusted }: ConnectionState,
  projectId: string,
): { kind: string; options: object; secrets: string | null; trusted: boolean } {
  const hasSecrets = secrets.apiKey !== null || Object.keys(secrets.headers).length > 0;
  const encrypted = hasSecrets ? encrypt(JSON.stringify(secrets), projectId) : null;
  return { kind: options.kind, options, secrets: encrypted, trusted };
}

export function viewOf(row: Connection): ConnectionView {
  const { options, secrets, trusted } = stateOf(row);
  return {
    id: row.id,
    project_id: row.projectId,
    name: row.name,
    default: row.isDefault,
    ...options,
    has_api_key: secrets.apiKey !== null,
    header_names: Object.keys(secrets.headers),
    trusted,
    created_at: row.createdAt.toISOString(),
  };
}

/** Secrets and trust were given to one address, so neither follows the connection to another. */
export function applyUpdate(
  before: ConnectionState,
  update: ConnectionUpdate,
  byInstanceAdmin: boolean,
): ConnectionState {
  const options = updatedOptions(before.options, update);
  if (before !== NEW_CONNECTION && options.kind !== before.options.kind) throw kindIsFixed();
  if (options.api === "offline" || options.api === "local") {
    return withoutServer(before.options, options, byInstanceAdmin);
  }
  const moved = options.base_url !== before.options.base_url;
  const kept = moved ? NO_SECRETS : before.secrets;
  const apiKey = update.api_key === undefined ? kept.apiKey : update.api_key || null;
  const headers = updatedHeaders(kept.headers, update.headers);
  parseRequest(completeConnectionSchema, { ...options, headers: Object.keys(headers) });

  const vouchedFor = byInstanceAdmin && update.base_url !== undefined;
  const trusted = vouchedFor || (before.trusted && !moved);
  return { options, secrets: { apiKey, headers }, trusted };
}

/** Another model would read the server's folders or fill its disk, which not every admin may. */
function withoutServer(
  before: ConnectionOptions,
  { kind, api, model: wanted }: ConnectionOptions,
  byInstanceAdmin: boolean,
): ConnectionState {
  const model = api === "local" ? wanted || DEFAULT_LOCAL_MODEL : null;
  const options = { ...DEFAULT_CONNECTION_OPTIONS, kind, api, model };
  parseRequest(completeConnectionSchema, { ...options, headers: [] });
  const isKept = before.api === api && before.model === model;
  if (api === "local" && model !== DEFAULT_LOCAL_MODEL && !isKept && !byInstanceAdmin) {
    const message = `Only an instance admin can choose a local model other than ${DEFAULT_LOCAL_MODEL}.`;
    throw new RequestError(403, "forbidden", message);
  }
  return { ...NEW_CONNECTION, options };
}

function kindIsFixed(): RequestError {
  const message = "A connection keeps its kind. Add another connection instead.";
  return invalid("invalid_request", "The request is not valid", [
    { code: "invalid_value", message, node_id: null, path: "kind" },
  ]);
}

function updatedOptions(before: ConnectionOptions, update: ConnectionUpdate): ConnectionOptions {
  const changes = Object.entries(update).filter(
    ([field, value]) => field in DEFAULT_CONNECTION_OPTIONS && value !== undefined,
  );
  const implied = update.api === "local" && { kind: "embedding" as const };
  return { ...before, ...implied, ...Object.fromEntries(changes) };
}

function updatedHeaders(
  before: Record<string, string>,
  update: ConnectionUpdate["headers"],
): Record<string, string> {
  if (update === null) return {};
  const byLowerName = new Map<string, [string, string]>();
  for (const [name, value] of [...Object.entries(before), ...Object.entries(update ?? {})]) {
    if (value === null) byLowerName.delete(name.toLowerCase());
    else byLowerName.set(name.toLowerCase(), [name, value]);
  }
  return Object.fromEntries(byLowerName.values());
}
