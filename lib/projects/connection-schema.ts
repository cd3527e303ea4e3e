import { z } from "zod";
import { isJsonObject } from "@/lib/core/json";
import { DEFAULT_LIMITS, exceededLimit } from "@/lib/core/limits";
import { closedObject, plainText } from "@/lib/core/parse";
import type { ConnectionOptions } from "./settings-views";

export const CONNECTION_KINDS = ["chat", "embedding"] as const;
export const CONNECTION_APIS = ["chat", "responses", "anthropic", "offline", "local"] as const;
export const STRUCTURED_OUTPUT_MODES = ["json_schema", "json_object", "none"] as const;

export type ConnectionKind = (typeof CONNECTION_KINDS)[number];
export type ConnectionApi = (typeof CONNECTION_APIS)[number];
export type StructuredOutputMode = (typeof STRUCTURED_OUTPUT_MODES)[number];

export const DEFAULT_LOCAL_MODEL = "Xenova/all-MiniLM-L6-v2";

/** `chat` stands for any OpenAI-compatible server. */
const APIS_OF_KIND: Record<ConnectionKind, ConnectionApi[]> = {
  chat: ["chat", "responses", "anthropic", "offline"],
  embedding: ["chat", "responses", "local"],
};
const HUB_MODEL = /^\w[\w.-]*\/\w[\w.-]*$/;
const MOST_HEADERS = 32;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]{1,100}$/;
const TRANSPORT_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|content-length|transfer-encoding|__proto__)$/i;
const NOT_SETTABLE = "is not a header that can be set";
const RESERVED_BODY_KEYS = ["model", "messages", "input", "tools", "stream"];
const EXTRA_BODY_LIMITS = { ...DEFAULT_LIMITS, payloadBytes: 64 * 1024, jsonDepth: 16 };

const headerValue = z
  .string()
  .trim()
  .max(8192)
  .regex(/^[\x20-\x7e]*$/, "must hold only printable ASCII characters");

const baseUrl = plainText(2000)
  .trim()
  .superRefine((text, context) => {
    const message = text === "" ? null : addressProblem(text);
    if (message) context.addIssue({ code: "custom", message });
  })
  .overwrite(normaliseAddress);

const headers = z.record(z.string(), headerValue.nullable()).superRefine((values, context) => {
  for (const name of Object.keys(values)) {
    if (isSettableHeader(name)) continue;
    context.addIssue({ code: "custom", path: [name], message: NOT_SETTABLE });
  }
});

const extraBody = z
  .record(z.string(), z.unknown())
  .refine(
    (body) => isJsonObject(body) && !exceededLimit(body, EXTRA_BODY_LIMITS),
    "must be at most 64 KB, nested at most 16 deep",
  )
  .refine(
    (body) => !RESERVED_BODY_KEYS.some((key) => key in body),
    `must not set any of: ${RESERVED_BODY_KEYS.join(", ")}`,
  );

const price = z.number().min(0).max(1_000_000);

/** What creates a connection. All but an `offline` or `local` one also need `base_url` and `model`. */
export const connectionInputSchema = closedObject({
  name: plainText(100).trim().min(1),
  kind: z.enum(CONNECTION_KINDS).optional(),
  api: z.enum(CONNECTION_APIS).optional(),
  base_url: baseUrl.nullish(),
  api_key: headerValue.nullish(),
  api_key_header: z.string().trim().refine(isSettableHeader, NOT_SETTABLE).nullish(),
  model: plainText(200).trim().nullish(),
  default: z.boolean().optional(),
  structured_output: z.enum(STRUCTURED_OUTPUT_MODES).optional(),
  temperature: z.number().min(0).max(2).nullish(),
  max_tokens: z.int().min(1).max(100_000_000).nullish(),
  idle_timeout_seconds: z.number().positive().max(3600).nullish(),
  extra_body: extraBody.nullish(),
  headers: headers.nullish(),
  input_price_per_million: price.nullish(),
  output_price_per_million: price.nullish(),
  cached_input_price_per_million: price.nullish(),
  cache_write_price_per_million: price.nullish(),
  requests_per_minute: z.int().min(1).max(1_000_000).nullish(),
  max_concurrent: z.int().min(1).max(10_000).nullish(),
  fallback_llm_config_id: plainText(100).trim().min(1).nullish(),
});

/**
 * What changes one. A field left out stays and `null` clears it; so does each name in `headers`,
 * whose values the caller cannot read back.
 */
export const connectionUpdateSchema = connectionInputSchema.partial();

/** What must hold of the whole connection, once a change is applied. */
export const completeConnectionSchema = z
  .object({
    kind: z.enum(CONNECTION_KINDS),
    api: z.enum(CONNECTION_APIS),
    fallback_llm_config_id: z.string().nullable(),
    base_url: z.string().nullable(),
    model: z.string().nullable(),
    headers: z.array(z.string()).max(MOST_HEADERS),
  })
  .superRefine((connection, context) => {
    const { kind, api, model } = connection;
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    if (!APIS_OF_KIND[kind].includes(api)) refuse("api", `does not fit the kind "${kind}"`);
    if (kind === "embedding" && connection.fallback_llm_config_id !== null) {
      refuse("fallback_llm_config_id", "must be empty, since two models' vectors do not compare");
    }
    if (api === "local" && !isModelFolder(model ?? "") && !HUB_MODEL.test(model ?? "")) {
      refuse("model", `must be a name such as ${DEFAULT_LOCAL_MODEL}, or a folder's whole path`);
    }
    if (api === "offline" || api === "local") return;
    for (const field of ["base_url", "model"] as const) {
      if (!connection[field]) refuse(field, "is required");
    }
  });

/** A local model is named by a folder on the server, or else by its name on Hugging Face. */
export function isModelFolder(model: string): boolean {
  return /^(\/|[a-z]:\\)/i.test(model);
}

export type ConnectionUpdate = z.infer<typeof connectionUpdateSchema>;

/** Long enough for a reasoning model that thinks in silence, or a local one that is loading. */
export const DEFAULT_IDLE_TIMEOUT_SECONDS = 300;

/** The Messages API insists on a limit, and thinking counts towards it. */
export const ANTHROPIC_MAX_TOKENS = 32_000;

export const DEFAULT_CONNECTION_OPTIONS: ConnectionOptions = {
  kind: "chat",
  api: "chat",
  base_url: null,
  model: null,
  api_key_header: null,
  structured_output: "json_schema",
  temperature: null,
  max_tokens: null,
  idle_timeout_seconds: null,
  extra_body: null,
  input_price_per_million: null,
  output_price_per_million: null,
  cached_input_price_per_million: null,
  cache_write_price_per_million: null,
  requests_per_minute: null,
  max_concurrent: null,
  fallback_llm_config_id: null,
};

export function hasPrices(options: ConnectionOptions): boolean {
  return options.input_price_per_million !== null || options.output_price_per_million !== null;
}

function isSettableHeader(name: string): boolean {
  return HEADER_NAME.test(name) && !TRANSPORT_HEADER.test(name);
}

function addressProblem(text: string): string | null {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    return "must be an http or https address, such as http://localhost:11434/v1";
  }
  const url = new URL(text);
  return url.username || url.password ? "must not hold a user name or password" : null;
}

/** One spelling for each address, so that saving it again does not count as a change. */
function normaliseAddress(text: string): string {
  if (addressProblem(text)) return text;
  const url = new URL(text);
  const path = url.pathname
    .replace(/\/+$/, "")
    .replace(/\/(chat\/completions|responses|messages|embeddings)$/, "");
  return url.origin + path + url.search;
}
