import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { anthropicAsChat, anthropicRefusal, type AnthropicBody } from "./model-server-anthropic";
import { blockEventsOf } from "./model-server-blocks";
import { eventsOf, type Chunks } from "./model-server-events";
import { asChatBody, responsesRefusal, type ResponsesBody } from "./model-server-responses";
import { refusalOf, type ChatBody } from "./model-server-rules";

export type { ChatBody } from "./model-server-rules";

export interface RecordedRequest {
  /** Its place among the server's requests, from 0. */
  index: number;
  /** The path and query. */
  url: string;
  /** In the shape of Chat Completions whichever API was used, so that one script serves all. */
  body: ChatBody;
  /** What was sent, if it was sent to the Responses API. */
  responsesBody: ResponsesBody | null;
  /** What was sent, if it was sent to the Messages API. */
  anthropicBody: AnthropicBody | null;
  headers: IncomingHttpHeaders;
  purpose: string | undefined;
  /** The tools that may be called: none, if `tool_choice` forbids it. */
  toolNames: string[];
  /** The contents of the `tool` messages so far. */
  toolResults: string[];
  /** Why it got a 400 without reaching the script. */
  refused: string | null;
  /** The client hung up before the reply was complete. */
  aborted: boolean;
  /** Settles when the exchange is over, either way. */
  closed: Promise<void>;
}

export interface Answer {
  text?: string;
  /** `arguments` given as text are sent as they are, valid or not. */
  calls?: { name: string; arguments?: unknown; id?: string }[];
  /** `cached` and `written` are the parts of `input` that were read from the cache, and put there. */
  usage?: { input: number; output: number; cached?: number; written?: number };
  reasoning?: string;
  finish?: string;
}

/** One whole body: an HTTP error or, with status 200, a reply that is not streamed. */
export interface HttpReply {
  status: number;
  /** The message of an error in OpenAI's shape. */
  error?: string;
  /** Sent in place of that: text as it is, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

export interface RawChunks {
  /** An object becomes one `data:` event; text is written as it is. For the other APIs, a `chunk()` is translated. */
  chunks: Chunks;
  /** `done` (the default) sends `[DONE]`, `close` does not, `drop` cuts the socket. */
  end?: "done" | "close" | "drop" | "hang";
}

export type ScriptedReply = Answer | HttpReply | RawChunks;
export type Script = (request: RecordedRequest) => ScriptedReply | Promise<ScriptedReply>;

export interface ModelServer {
  /** The base URL, ending in `/v1`. */
  url: string;
  requests: RecordedRequest[];
  /** What `GET /models` lists. A test may change it. */
  models: { id: string; created?: number }[];
  /** The headers of each request for that list. */
  listings: IncomingHttpHeaders[];
  close: () => Promise<void>;
}

const ROUTES = ["/v1/chat/completions", "/v1/responses", "/v1/messages"];

/** A server of both OpenAI APIs and of Anthropic's on loopback, whose replies come from `script`. */
export async function startModelServer(script: Script): Promise<ModelServer> {
  const requests: RecordedRequest[] = [];
  const models = [{ id: "scripted" }];
  const listings: IncomingHttpHeaders[] = [];
  const server = createServer(async (incoming, response) => {
    try {
      const { method, url = "", headers } = incoming;
      const [path = ""] = url.split("?");
      if (method === "GET" && path === "/v1/models") {
        listings.push(headers);
        return sendWhole(response, { status: 200, body: { data: models } });
      }
      if (method !== "POST" || !ROUTES.includes(path)) {
        return sendWhole(response, { status: 404, error: `No route ${method} ${url}.` });
      }
      const sent = JSON.parse(await readText(incoming));
      const responsesBody = path === "/v1/responses" ? sent : null;
      const anthropicBody = path === "/v1/messages" ? sent : null;
      const body = anthropicBody ? anthropicAsChat(sent) : responsesBody ? asChatBody(sent) : sent;
      const request = record(
        { index: requests.length, url, headers, body, responsesBody, anthropicBody },
        response,
      );
      requests.push(request);
      if (request.refused) return sendWhole(response, { status: 400, error: request.refused });
      await send(response, request, await script(request));
    } catch (error) {
      // A 400 is not retried, so a mistake in a script shows at once in the run's error.
      if (response.headersSent) response.destroy();
      else sendWhole(response, { status: 400, error: `The scripted server failed: ${error}` });
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    models,
    listings,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** One streamed chunk, for scripts that return raw chunks. */
export function chunk(delta: object, finish: string | null = null): object {
  return { object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason: finish }] };
}

const dropped = new WeakSet<ServerResponse>();

function record(
  received: Pick<
    RecordedRequest,
    "index" | "url" | "headers" | "body" | "responsesBody" | "anthropicBody"
  >,
  response: ServerResponse,
): RecordedRequest {
  const { body, headers, responsesBody, anthropicBody } = received;
  const refused =
    (responsesBody && responsesRefusal(responsesBody)) ??
    (anthropicBody && anthropicRefusal(anthropicBody, headers)) ??
    refusalOf(body);
  const offered = body.tool_choice === "none" ? [] : (body.tools ?? []);
  const results = refused ? [] : body.messages.filter(({ role }) => role === "tool");
  const request: RecordedRequest = {
    ...received,
    purpose: headers["x-switchboard-purpose"]?.toString(),
    toolNames: offered.map((tool) => tool.function.name),
    toolResults: results.map(({ content }) => content ?? ""),
    refused,
    aborted: false,
    closed: new Promise((resolve) => {
      response.once("close", () => {
        request.aborted = !response.writableEnded && !dropped.has(response);
        resolve();
      });
    }),
  };
  return request;
}

async function send(
  response: ServerResponse,
  request: RecordedRequest,
  reply: ScriptedReply,
): Promise<void> {
  if ("status" in reply) return sendWhole(response, reply);
  const raw: RawChunks = "chunks" in reply ? reply : { chunks: chunksOf(reply, request) };
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  const events = translated(raw.chunks, request);
  for await (const item of events ?? raw.chunks) {
    if (response.destroyed) return;
    const text = typeof item === "string" ? item : `data: ${JSON.stringify(item)}\n\n`;
    const written = new Promise((resolve) => response.write(text, resolve));
    if (raw.end === "drop" || response.writableNeedDrain) await written;
  }
  if (raw.end === "drop") dropped.add(response.destroy());
  else if (raw.end !== "hang")
    response.end(raw.end === "close" || events ? "" : "data: [DONE]\n\n");
}

function translated(chunks: Chunks, request: RecordedRequest): Chunks | null {
  if (request.anthropicBody) return blockEventsOf(chunks, request.anthropicBody);
  return request.responsesBody && eventsOf(chunks, request.responsesBody);
}

function sendWhole(response: ServerResponse, reply: HttpReply): void {
  const body = reply.body ?? { error: { message: reply.error ?? "The server failed." } };
  response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

function* chunksOf(answer: Answer, request: RecordedRequest): Iterable<object> {
  const { calls = [], usage = { input: 10, output: 5 } } = answer;
  yield chunk({ role: "assistant", content: "" });
  for (const piece of pieces(answer.reasoning)) yield chunk({ reasoning_content: piece });
  for (const piece of pieces(answer.text)) yield chunk({ content: piece });
  for (const [index, call] of calls.entries()) {
    const { name, id = `call_${request.index}_${index}`, arguments: given = {} } = call;
    const opening = { index, id, type: "function", function: { name, arguments: "" } };
    yield chunk({ tool_calls: [opening] });
    for (const piece of pieces(typeof given === "string" ? given : JSON.stringify(given))) {
      yield chunk({ tool_calls: [{ index, function: { arguments: piece } }] });
    }
  }
  yield chunk({}, answer.finish ?? (calls.length > 0 ? "tool_calls" : "stop"));
  if (!request.body.stream_options?.include_usage) return;
  const counts = {
    prompt_tokens: usage.input,
    completion_tokens: usage.output,
    prompt_tokens_details: { cached_tokens: usage.cached, cache_write_tokens: usage.written },
  };
  yield { choices: [], usage: counts };
}

/** Short texts come a few characters at a time, and long ones in at most fifty pieces. */
function* pieces(text = ""): Iterable<string> {
  const size = Math.max(8, Math.ceil(text.length / 50));
  for (let start = 0; start < text.length; start += size) yield text.slice(start, start + size);
}
