// A stand-in for one Slack workspace with one installed app: the Web API and Socket Mode, on loopback.
// It imports no test runner, so Playwright can use it too.
import { randomBytes, randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { WebSocketServer, type WebSocket } from "ws";
import { MANIFEST } from "@/lib/features/channels/slack/manifest";
import { faultIn, partsOfType, SCOPES, shownText } from "./slack-rules";

type Body = any;

export interface SlackUser {
  id: string;
  /** The channel of their direct messages with the bot. */
  direct: string;
}

export interface SlackMessage extends Record<string, Body> {
  channel: string;
  ts: string;
  thread_ts?: string;
  /** What a reader sees. */
  shown: string;
  /** The one user who sees it, if it is ephemeral. */
  onlyFor?: string;
}

/** What somebody wrote, and the event that tells of it. */
export interface Said {
  channel: string;
  ts: string;
  payload: Body;
}

/** `lost` does the work and then cuts the connection. A number is a 429 with that `Retry-After`. */
type Fault = string | number;

const PATIENCE_MS = 30_000;
const newId = (letter: string): string => letter + randomBytes(5).toString("hex").toUpperCase();

export class SlackServer {
  /** For `SWITCHBOARD_SLACK_URL`. */
  url = "";
  /** With a `workflow_id`, the body of `PUT /projects/{id}/slack`. */
  readonly tokens = { bot_token: `xoxb-${randomUUID()}`, app_token: `xapp-1-${randomUUID()}` };
  readonly team = newId("T");
  readonly bot = newId("U");
  scopes = [...MANIFEST.oauth_config.scopes.bot];
  /** All that the bot has posted, as it now reads. */
  readonly messages: SlackMessage[] = [];
  readonly calls: { method: string; args: Body }[] = [];
  readonly dialogs: Body[] = [];
  readonly sockets = new Set<WebSocket>();
  /** Each is used once, by the next call of its method. */
  readonly faults: [method: string, fault: Fault][] = [];
  /** Called once a method has done its work. The reply waits for it. */
  beforeReply: (method: string, args: Body) => unknown = () => {};
  /** Where it tells the app to connect, if not to itself. */
  socketUrl?: string;

  private readonly users = new Map<string, Body>();
  private readonly files = new Map<string, Body>();
  private readonly tickets = new Set<string>();
  private readonly acknowledged = new Set<string>();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly server = createServer((request, response) => void this.serve(request, response));
  private clock = 0;
  private turn = 0;

  async start(): Promise<this> {
    const verifyClient = ({ req }: Body) => this.tickets.delete(req.url.split("ticket=")[1]);
    new WebSocketServer({ server: this.server, verifyClient }).on("connection", (socket) => {
      this.sockets.add(socket);
      socket.on("close", () => this.changed(this.sockets.delete(socket))).on("error", () => {});
      socket.on("message", (data) =>
        this.changed(this.acknowledged.add(JSON.parse(String(data)).envelope_id)),
      );
      this.changed(socket.send(JSON.stringify({ type: "hello", num_connections: 1 })));
    });
    await once(this.server.listen(0, "127.0.0.1").unref(), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/api`;
    return this;
  }

  async close(): Promise<void> {
    for (const socket of this.sockets) socket.terminate();
    this.server.closeAllConnections();
    await once(this.server.close(), "close");
  }

  /** `more` overrides fields of Slack's user object, such as `team_id` or `tz`. */
  addUser(email: string, more = {}): SlackUser {
    const user = { id: newId("U"), direct: newId("D") };
    const facts = { team_id: this.team, tz: "Europe/Berlin", is_email_confirmed: true };
    this.users.set(user.id, { ...user, ...facts, profile: { email }, ...more });
    return user;
  }

  /** For the `files` of a message. */
  addFile(name: string, content: string | Uint8Array, more = {}): { id: string } {
    const [id, bytes] = [newId("F"), Buffer.from(content)];
    const url_private = new URL(`/files-pri/${id}`, this.url).href;
    const file = { id, name, mimetype: "", size: bytes.length, url_private, ...more };
    this.files.set(id, { file, bytes });
    return file;
  }

  /** A direct message, once the app has acknowledged it. `more` may hold `thread_ts` and `files`. */
  write(user: SlackUser, text: string, more: Body = {}): Promise<Said> {
    const kind = { type: "message", channel_type: "im", subtype: more.files && "file_share" };
    return this.deliver(this.event(user, { ...kind, channel: user.direct, text, ...more }));
  }

  /** A mention in a shared channel. */
  mention(user: SlackUser, text: string, more = {}): Promise<Said> {
    const place = { type: "app_mention", channel: "C0GENERAL" };
    return this.deliver(this.event(user, { ...place, text: `<@${this.bot}> ${text}`, ...more }));
  }

  /** Sends an event, or sends it again, on the next of the connections. */
  async deliver(said: Said): Promise<Said> {
    await this.push("events_api", said.payload);
    return said;
  }

  /** Slack would let only those who see the message press. Here anybody can. */
  async press(user: SlackUser, message: SlackMessage, label: string): Promise<void> {
    const button = partsOfType(message, "button").find(({ text }) => text.text === label);
    if (!button) throw new Error(`There is no "${label}" under: ${message.shown}`);
    const where = { channel: { id: message.channel }, message, actions: [button] };
    await this.interact(user, { type: "block_actions", ...where });
  }

  /** Fills in the dialog that was opened last, and sends it. */
  async submit(user: SlackUser, value: string): Promise<void> {
    const view = await this.until(() => this.dialogs.pop(), "a dialog");
    const [{ block_id, element }] = view.blocks;
    const values = { [block_id]: { [element.action_id]: { type: element.type, value } } };
    await this.interact(user, { type: "view_submission", view: { ...view, state: { values } } });
  }

  /** What the bot has posted to this user alone. */
  seenBy({ id, direct }: SlackUser): SlackMessage[] {
    return this.messages.filter((it) => (it.onlyFor ? it.onlyFor === id : it.channel === direct));
  }

  /** Waits for the bot to show this user a text. */
  shown(user: SlackUser, text: string): Promise<SlackMessage> {
    const find = () => this.seenBy(user).find(({ shown }) => shown.includes(text));
    return this.until(find, `"${text}"`);
  }

  async connected(count = 1): Promise<void> {
    await this.until(() => this.sockets.size === count, `${count} connections`);
  }

  async until<Value>(find: () => Value, what: string): Promise<NonNullable<Value>> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      const found = find();
      if (found) return found;
      await once(this.changes, "change", { signal }).catch(() => {
        const posted = JSON.stringify(this.messages.map(({ shown }) => shown.slice(0, 200)));
        throw new Error(`Slack waited in vain for ${what}. The bot has posted: ${posted}`);
      });
    }
  }

  private changed(_cause?: unknown): void {
    this.changes.emit("change");
  }

  private nextTs(): string {
    this.clock = Math.max(this.clock + 2, Date.now());
    return (this.clock / 1000).toFixed(6);
  }

  private event(user: SlackUser, fields: Body): Said {
    const ts = this.nextTs();
    const event = { user: user.id, team: this.team, ts, event_ts: ts, ...fields };
    const payload = { type: "event_callback", team_id: this.team, event_id: newId("Ev"), event };
    return { channel: event.channel, ts, payload };
  }

  private interact({ id }: SlackUser, fields: Body): Promise<void> {
    const from = { user: { id }, team: { id: this.team }, trigger_id: randomUUID() };
    return this.push("interactive", { ...from, ...fields });
  }

  private async push(type: string, payload: Body): Promise<void> {
    await this.until(() => this.sockets.size, "a connection");
    const envelope_id = randomUUID();
    const socket = [...this.sockets][this.turn++ % this.sockets.size]!;
    socket.send(JSON.stringify({ envelope_id, type, payload, accepts_response_payload: false }));
    await this.until(() => this.acknowledged.has(envelope_id), "an acknowledgement");
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, area, name = ""] = request.url!.split("/");
    const token = request.headers.authorization?.replace("Bearer ", "");
    if (area === "files-pri") {
      if (token === this.tokens.bot_token) return void response.end(this.files.get(name).bytes);
      return void response.setHeader("content-type", "text/html").end("<p>Sign in</p>");
    }
    const args: Body = Object.fromEntries(new URLSearchParams(await readText(request)));
    for (const key of ["blocks", "view"]) if (args[key]) args[key] = JSON.parse(args[key]);
    this.calls.push({ method: name, args });
    const at = this.faults.findIndex(([method]) => method === name);
    const fault = at < 0 ? undefined : this.faults.splice(at, 1)[0]![1];
    if (typeof fault === "number")
      return void response.writeHead(429, { "retry-after": fault }).end();
    const result = (fault !== "lost" && fault) || this.refusal(name, token) || this.run(name, args);
    this.changed();
    await this.beforeReply(name, args);
    if (fault === "lost") return void response.destroy();
    const reply =
      typeof result === "string" ? { ok: false, error: result } : { ok: true, ...result };
    response.setHeader("x-oauth-scopes", this.scopes.join());
    response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  }

  private refusal(method: string, token?: string): string | undefined {
    const { app_token, bot_token } = this.tokens;
    if (token !== app_token && token !== bot_token) return "invalid_auth";
    if ((method === "apps.connections.open") !== (token === app_token))
      return "not_allowed_token_type";
    return SCOPES[method] && !this.scopes.includes(SCOPES[method]) ? "missing_scope" : undefined;
  }

  /** A text is the name of an error. */
  private run(method: string, args: Body): object | string {
    const users = [...this.users.values()];
    const inChannel = this.messages.filter((it) => it.channel === args.channel && !it.onlyFor);
    const since = (thread?: string) => ({
      messages: inChannel.filter((it) => it.thread_ts === thread && +it.ts > +(args.oldest ?? 0)),
    });
    const found = (key: string, value: Body, error: string) => (value ? { [key]: value } : error);
    const fault = /^(chat|views)\./.test(method) && faultIn(args);
    if (fault) return fault;
    switch (method) {
      case "auth.test":
        return { team: "Acme", team_id: this.team, user: "switchboard", user_id: this.bot };
      case "apps.connections.open": {
        const ticket = randomUUID();
        this.tickets.add(ticket);
        return {
          url: `${this.socketUrl ?? this.url.replace("http", "ws")}/link/?ticket=${ticket}`,
        };
      }
      case "users.info":
        return found("user", this.users.get(args.user), "user_not_found");
      case "users.lookupByEmail": {
        const isTheirs = ({ profile }: Body) => profile.email.toLowerCase() === args.email;
        return found("user", users.find(isTheirs), "users_not_found");
      }
      case "conversations.open":
        return { channel: { id: this.users.get(args.users).direct } };
      case "conversations.history":
        return since();
      case "conversations.replies":
        return since(args.ts);
      case "files.info":
        return found("file", this.files.get(args.file)?.file, "file_not_found");
      case "reactions.add":
        return {};
      case "views.open":
        this.dialogs.push(args.view);
        return {};
      case "chat.postEphemeral":
      case "chat.postMessage": {
        const message = { ...args, ts: this.nextTs(), shown: shownText(args), onlyFor: args.user };
        this.messages.push({ ...message, user: this.bot });
        return { channel: args.channel, ts: message.ts };
      }
      case "chat.update": {
        const message = inChannel.find(({ ts }) => ts === args.ts);
        return message
          ? Object.assign(message, args, { shown: shownText(args) })
          : "message_not_found";
      }
      default:
        return "unknown_method";
    }
  }
}

export function startSlack(): Promise<SlackServer> {
  return new SlackServer().start();
}
