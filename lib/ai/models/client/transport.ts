import type Anthropic from "@anthropic-ai/sdk";
import type OpenAI from "openai";
import { LONGEST_TIMER_MS } from "@/lib/core/deadline";
import type { JsonObject } from "@/lib/core/json";
import type { ModelPurpose } from "@/lib/core/model";
import type { ConnectionState } from "@/lib/projects/stored-connection";
import { ModelFailure } from "../protocol/failure";
import { anthropicRoot, sendTo } from "./send";

export type Transport = (
  body: JsonObject,
  purpose: ModelPurpose,
  signal: AbortSignal,
) => Promise<Response>;

type Post = (
  body: unknown,
  options: { headers: Record<string, string>; signal: AbortSignal },
) => { asResponse: () => Promise<Response> };

const PURPOSE_HEADER = "x-switchboard-purpose";

/**
 * Posts a request. Resolves with a successful response, or throws a `ModelFailure`. Each SDK is
 * large, and is loaded by the first request that needs it.
 */
export function createTransport(connection: ConnectionState): Transport {
  const open = connection.options.api === "anthropic" ? openAnthropic : openOpenai;
  let opened: Promise<Post> | undefined;
  return async (body, purpose, signal) => {
    const post = await (opened ??= open(connection));
    try {
      return await post(body, { headers: { [PURPOSE_HEADER]: purpose }, signal }).asResponse();
    } catch (error) {
      throw error instanceof Error && error.cause instanceof ModelFailure ? error.cause : error;
    }
  };
}

async function openOpenai(connection: ConnectionState): Promise<Post> {
  const { default: Client } = await import("openai");
  const client = new Client(clientOptions(connection));
  return (body, options) =>
    connection.options.api === "responses"
      ? client.responses.create(body as OpenAI.Responses.ResponseCreateParamsStreaming, options)
      : client.chat.completions.create(body as OpenAI.ChatCompletionCreateParamsStreaming, options);
}

async function openAnthropic(connection: ConnectionState): Promise<Post> {
  const { default: Client } = await import("@anthropic-ai/sdk");
  const shared = clientOptions(connection);
  const client = new Client({
    ...shared,
    baseURL: anthropicRoot(shared.baseURL),
    webhookKey: null,
    streamIdleTimeout: null,
    openTelemetry: false,
  });
  return (body, options) =>
    client.messages.create(body as Anthropic.MessageCreateParamsStreaming, options);
}

interface ClientOptions {
  baseURL: string;
  defaultQuery: Record<string, string>;
  apiKey: string;
  maxRetries: number;
  timeout: number;
  logLevel: "off";
  fetch: typeof fetch;
}

function clientOptions(connection: ConnectionState): ClientOptions {
  const address = new URL(connection.options.base_url ?? "");
  return {
    baseURL: address.origin + address.pathname,
    defaultQuery: Object.fromEntries(address.searchParams),
    // Without a key, an SDK would look for one. `sendTo` sends the real one, or none.
    apiKey: "unused",
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    logLevel: "off",
    // An SDK's own headers are dropped. They tell of the machine, and may come from its variables.
    fetch: (url, { body, signal, headers: given } = {}) => {
      const headers = { [PURPOSE_HEADER]: new Headers(given).get(PURPOSE_HEADER) ?? "" };
      const request = { method: "POST", headers, body: String(body), signal };
      return sendTo(connection, String(url), request);
    },
  };
}
