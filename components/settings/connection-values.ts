import { tryJson } from "@/lib/core/json-text";
import type { ConnectionApi, StructuredOutputMode } from "@/lib/projects/connection-schema";
import type { ConnectionView } from "@/lib/projects/settings-views";

export const CONNECTION_LABELS = {
  name: "Name",
  base_url: "Base URL",
  api_key: "API key",
  model: "Model",
  api: "API",
  api_key_header: "Key header",
  structured_output: "Structured output",
  temperature: "Temperature",
  max_tokens: "Max tokens",
  idle_timeout_seconds: "Idle timeout (seconds)",
  input_price_per_million: "Input price",
  output_price_per_million: "Output price",
  cached_input_price_per_million: "Cached input price",
  cache_write_price_per_million: "Cache write price",
  requests_per_minute: "Requests per minute",
  max_concurrent: "Requests at once",
  fallback_llm_config_id: "Fallback",
  headers: "Headers",
  extra_body: "Extra body",
};

export type ConnectionField = keyof typeof CONNECTION_LABELS;
export type TextField = Exclude<ConnectionField, "headers" | "api" | "structured_output">;

const NUMBER_FIELDS = [
  "temperature",
  "max_tokens",
  "idle_timeout_seconds",
  "input_price_per_million",
  "output_price_per_million",
  "cached_input_price_per_million",
  "cache_write_price_per_million",
  "requests_per_minute",
  "max_concurrent",
] as const;

export interface HeaderRow {
  name: string;
  value: string;
  /** Its value is on the server, and stays unless a new one is typed. */
  saved: boolean;
}

/** The connection form as it is typed. */
export interface ConnectionValues extends Record<TextField, string> {
  api: ConnectionApi;
  structured_output: StructuredOutputMode;
  headers: HeaderRow[];
  removeKey: boolean;
  makeDefault: boolean;
}

export function valuesOf(connection: ConnectionView | null): ConnectionValues {
  const numbers = Object.fromEntries(
    NUMBER_FIELDS.map((field) => [field, String(connection?.[field] ?? "")]),
  );
  return {
    ...(numbers as Record<(typeof NUMBER_FIELDS)[number], string>),
    name: connection?.name ?? "",
    base_url: connection?.base_url ?? "",
    api: connection?.api ?? "chat",
    api_key: "",
    api_key_header: connection?.api_key_header ?? "",
    model: connection?.model ?? "",
    fallback_llm_config_id: connection?.fallback_llm_config_id ?? "",
    structured_output: connection?.structured_output ?? "json_schema",
    extra_body: connection?.extra_body ? JSON.stringify(connection.extra_body, null, 2) : "",
    headers: connection?.header_names.map((name) => ({ name, value: "", saved: true })) ?? [],
    removeKey: false,
    makeDefault: false,
  };
}

/** The request that saves the form. What cannot be read goes as text, for the server to refuse. */
export function bodyOf(
  values: ConnectionValues,
  before: ConnectionView | null,
): Record<string, unknown> {
  return {
    name: values.name,
    base_url: values.base_url,
    model: values.model,
    api: values.api,
    api_key_header: values.api_key_header.trim() || null,
    structured_output: values.structured_output,
    fallback_llm_config_id: values.fallback_llm_config_id || null,
    ...Object.fromEntries(NUMBER_FIELDS.map((field) => [field, readNumber(values[field])])),
    extra_body: readJson(values.extra_body),
    headers: headerChanges(values.headers, before?.header_names ?? []),
    ...(values.api_key.trim()
      ? { api_key: values.api_key }
      : values.removeKey && { api_key: null }),
    ...(values.makeDefault && { default: true }),
  };
}

/** The request that tests the form, which need not have a name yet. */
export function testBodyOf(
  values: ConnectionValues,
  before: ConnectionView | null,
): Record<string, unknown> {
  const { name, ...rest } = bodyOf(values, before);
  return values.name.trim() === "" ? rest : { name, ...rest };
}

/** The request that lists the server's models: all that it takes to reach the server. */
export function serverBodyOf(
  values: ConnectionValues,
  before: ConnectionView | null,
): Record<string, unknown> {
  const { base_url, api, api_key, api_key_header, headers } = bodyOf(values, before);
  return { base_url, api, api_key, api_key_header, headers };
}

function readNumber(text: string): number | string | null {
  if (text.trim() === "") return null;
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

function readJson(text: string): unknown {
  if (text.trim() === "") return null;
  const value = tryJson(text);
  return value === undefined ? text : value;
}

function headerChanges(rows: HeaderRow[], savedNames: string[]): Record<string, string | null> {
  const removed = savedNames.filter((name) => !rows.some((row) => row.saved && row.name === name));
  const typed = rows.filter((row) => row.value !== "" || (!row.saved && row.name.trim() !== ""));
  return Object.fromEntries([
    ...removed.map((name) => [name, null] as const),
    ...typed.map(({ name, value }) => [name.trim(), value] as const),
  ]);
}
