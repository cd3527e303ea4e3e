import { setTimeout as sleep } from "node:timers/promises";
import { withDeadline } from "@/lib/core/deadline";
import { decodeText } from "@/lib/core/decode-text";
import { failureOf, type StepError } from "@/lib/core/errors";
import { isJsonObject, type JsonObject } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { withBareNumbers } from "@/lib/platform/egress/bare-numbers";
import { exchange, type ExchangeRequest, type Reply } from "@/lib/platform/egress/exchange";
import type { EventListener } from "@/lib/platform/egress/read-events";
import { settings } from "@/lib/platform/settings/settings";
import { notMcp, oldTransport, refusal, serverFailure } from "./failures";
import type { McpServer } from "./server";

/** For what only tidies up or explains a failure, and so must not hold a step for long. */
const COURTESY_MS = 3000;
const RESUME_MS = { least: 100, usual: 1000, most: 30_000 };

export const SESSION_LOST = "mcp_session_lost";

export interface Errand {
  signal: AbortSignal;
  /** Takes a request that the server makes of us while it works, such as a ping. */
  onRequest: (message: JsonObject) => void;
}

type Outgoing = Pick<
  ExchangeRequest,
  "method" | "headers" | "body" | "signal" | "events" | "isRead"
>;

/**
 * The `fetch` that the SDK is given. It goes to the configured address and no other, through the
 * guarded way out, and hands back only the answer to the request, redacted.
 */
export async function carry(
  server: McpServer,
  init: RequestInit,
  errand: Errand,
): Promise<Response> {
  // The SDK would keep a stream open for news that a step has no use for.
  if (init.method === "GET") return new Response(null, { status: 405 });
  const body = typeof init.body === "string" ? withBareNumbers(init.body) : null;
  const message = (body ? JSON.parse(body) : {}) as JsonObject;
  const headers = Object.fromEntries(new Headers(init.headers));
  const isFarewell = init.method === "DELETE" || message.method === "notifications/cancelled";
  const signal = isFarewell ? AbortSignal.timeout(COURTESY_MS) : errand.signal;
  const isRead = message.method !== "tools/call";
  const outgoing = { method: init.method ?? "POST", headers, body, signal, isRead };
  if ("method" in message && "id" in message) return ask(server, outgoing, message, errand);
  const reply = await send(server, { ...outgoing, events: { take: () => true } });
  if (reply.status >= 400) throw refusal(server, reply);
  return new Response(null, { status: 202 });
}

async function ask(
  server: McpServer,
  outgoing: Outgoing,
  request: JsonObject,
  { onRequest }: Errand,
): Promise<Response> {
  let answer: JsonObject | undefined;
  let lastEvent: string | undefined;
  let pause = RESUME_MS.usual;
  const events: EventListener = {
    retry: (wanted) => (pause = Math.min(Math.max(wanted, RESUME_MS.least), RESUME_MS.most)),
    take: ({ event, id, data }) => {
      if (event === "endpoint") throw oldTransport(server);
      lastEvent = id || lastEvent;
      const messages = messagesIn(data);
      messages.filter((it) => "method" in it && "id" in it).forEach(onRequest);
      answer = answerTo(request, messages);
      return answer !== undefined;
    },
  };
  const reply = await send(server, { ...outgoing, events });
  const isProbe = request.method === "server/discover" && ![401, 403].includes(reply.status);
  if (reply.status >= 300 && !isProbe) throw await explain(server, outgoing, request, reply);
  answer ??= answerTo(request, messagesIn(decodeText(reply.bytes)));
  // Earlier servers turn this request away in all manner of ways. After a 404 the SDK tries their handshake.
  if (isProbe && !answer) return new Response(null, { status: 404 });
  const sessionId = reply.headers["mcp-session-id"];
  const session: Record<string, string> = sessionId ? { "mcp-session-id": sessionId } : {};

  // A server may end a stream whose events have ids, and expect to be asked for the rest.
  while (!answer && lastEvent) {
    await sleep(pause, null, { signal: outgoing.signal });
    const headers = { ...outgoing.headers, ...session, "last-event-id": lastEvent };
    const rest = await send(server, { ...outgoing, method: "GET", body: null, headers, events });
    if (!isStream(rest)) break;
  }
  if (answer) return Response.json(answer, { headers: session });
  if (isStream(reply))
    throw serverFailure(server, "mcp_error", "ended its reply without an answer.");
  const type = reply.headers["content-type"]?.split(";")[0] ?? "nothing";
  throw notMcp(server, `it sent ${type} that is no JSON-RPC answer`);
}

async function explain(
  server: McpServer,
  { headers = {}, signal }: Outgoing,
  request: JsonObject,
  reply: Reply,
): Promise<StepError> {
  if (reply.status === 404 && "mcp-session-id" in headers)
    return serverFailure(server, SESSION_LOST, "no longer knows the session that it began.");
  const mayBeOld = request.method === "initialize" && [400, 404, 405].includes(reply.status);
  return mayBeOld && (await speaksOldTransport(server, signal))
    ? oldTransport(server)
    : refusal(server, reply);
}

/** Such a server refuses a POST, and answers a GET with a stream that starts by naming an endpoint. */
async function speaksOldTransport(server: McpServer, outer: AbortSignal): Promise<boolean> {
  let first: string | undefined;
  const silent = (): StepError => notMcp(server, "it is silent");
  const events: EventListener = { take: ({ event = "message" }) => Boolean((first = event)) };
  await withDeadline(outer, Date.now() + COURTESY_MS, silent, (signal) =>
    send(server, { method: "GET", headers: { accept: "text/event-stream" }, signal, events }),
  ).catch(failureOf);
  return first === "endpoint";
}

function send(
  { projectId, rehearsal, url, credential }: McpServer,
  outgoing: Outgoing,
): Promise<Reply> {
  const maxBytes = settings().limits.payloadBytes;
  return exchange({ ...outgoing, projectId, rehearsal, url, credential, maxBytes });
}

function isStream({ status, headers }: Reply): boolean {
  return status === 200 && /event-stream/i.test(headers["content-type"] ?? "");
}

function messagesIn(text: string): JsonObject[] {
  return [tryJson(text)].flat().filter(isJsonObject);
}

/** An error has no id if the server could not read the request. */
function answerTo({ id = null }: JsonObject, messages: JsonObject[]): JsonObject | undefined {
  const found = messages.find(
    (it) => it.jsonrpc === "2.0" && !("method" in it) && (it.id === id || (it.error && !it.id)),
  );
  if (found?.error) return { jsonrpc: "2.0", id, error: found.error };
  return found && { jsonrpc: "2.0", id, result: found.result ?? null };
}
