// One Socket Mode connection.
import { SocketModeClient, type SocketModeOptions } from "@slack/socket-mode";
import type { Dispatcher } from "undici";
import { routeTo, type Route } from "@/lib/platform/egress/dispatchers";
import { unlessAborted } from "@/lib/platform/egress/guarded-fetch";
import type { Inbox } from "../channel";
import type { App } from "./app";
import { messageIn, takeMessage } from "./messages";
import { takePress } from "./presses";
import { clientOptions, explain, fetchFromApi, isApiOrigin, SILENT, TIMEOUT_MS } from "./web";

interface Envelope {
  type: string;
  body: unknown;
  ack: () => Promise<void>;
}

export async function listen(app: App, inbox: Inbox, signal: AbortSignal): Promise<void> {
  // The SDK's own reconnecting ends the process with an unhandled rejection when the network is away.
  const options = { appToken: app.app, autoReconnectEnabled: false, logger: SILENT };
  const client = new SocketModeClient({ ...options, ...guardedTransport() });
  const ended = new Promise((resolve) => client.once("disconnected", resolve));
  const take = envelopeTaker(app, inbox);
  client.on("slack_event", (envelope: Envelope) => void take(envelope).catch(inbox.onFault));
  try {
    const inTime = AbortSignal.any([signal, AbortSignal.timeout(2 * TIMEOUT_MS)]);
    await unlessAborted(client.start(), inTime).catch(explain);
    inbox.onConnected();
    if (!signal.aborted) await unlessAborted(ended, signal);
  } finally {
    void client.disconnect();
  }
}

/** Slack sends an event again until it is acknowledged, and a press never. */
function envelopeTaker(app: App, inbox: Inbox): (envelope: Envelope) => Promise<void> {
  const lastOf = new Map<string, Promise<void>>();
  return async ({ type, body, ack }) => {
    const message = type === "events_api" && messageIn(body);
    if (!message) {
      await ack();
      return type === "interactive" ? takePress(app, inbox, body) : undefined;
    }
    // A person's messages are stored in the order in which they came.
    const take = (): Promise<void> => takeMessage(app, inbox, message);
    const taken = lastOf.get(message.user)?.then(take, take) ?? take();
    lastOf.set(message.user, taken);
    await taken.finally(() => lastOf.get(message.user) === taken && lastOf.delete(message.user));
    await ack();
  };
}

/** The socket goes through the address guard and the proxy. Its route is found as Slack names its address. */
function guardedTransport(): Pick<SocketModeOptions, "clientOptions" | "dispatcher"> {
  let route: Route;
  const fetch: typeof fetchFromApi = async (address, init) => {
    const response = await fetchFromApi(address, init);
    if (!response.ok) return response;
    const reply = (await response.json()) as { url?: string };
    const url = reply.url && new URL(reply.url.replace(/^ws/, "http"));
    if (url) route = await routeTo(url, isApiOrigin(url));
    return Response.json(reply);
  };
  const dispatch: Dispatcher["dispatch"] = (request, handler) => {
    const { dispatcher, ...target } = route;
    return dispatcher.dispatch({ ...request, ...target }, handler);
  };
  return { clientOptions: { ...clientOptions(), fetch }, dispatcher: { dispatch } };
}
