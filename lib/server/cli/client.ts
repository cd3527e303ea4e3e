import { messageOf, StartError, type Problem } from "@/lib/core/errors";
import { isFileProblem, problemLine } from "@/lib/features/transfer/file-problem";
import { readEnvironment } from "@/lib/platform/settings/environment";
import { proxyFor, readProxies } from "@/lib/platform/settings/proxies";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { withLateOptimising } from "./idle-memory";
import { printable } from "./printable";
import { readServerFile } from "./server-file";

/** The REST API, wherever it is served. A refusal is thrown as a `StartError`. */
export interface Client {
  call<Reply>(method: "GET" | "POST" | "DELETE", path: string, body?: object): Promise<Reply>;
  /** The engine is this process, so its work stops with the command. */
  runsHere: boolean;
  close(): Promise<void>;
}

/** A failure that may pass, as while the server restarts. */
function unreachable(message: string): StartError {
  return new StartError(message, { cause: "unreachable" });
}

export function isUnreachable(error: unknown): boolean {
  return error instanceof StartError && error.cause === "unreachable";
}

interface Refusal {
  error?: { message: string; problems?: Problem[] };
}

/** The server at `url`, or else the one that is up on the data directory, or else this process. */
export async function connect(options: { url?: string; key?: string }): Promise<Client> {
  if (options.url) {
    const key = options.key ?? readEnvironment().SWITCHBOARD_ADMIN_KEY;
    if (!/^https?:\/\//.test(options.url) || !URL.canParse(options.url)) {
      throw new StartError("--url must be an address such as http://127.0.0.1:3000.");
    }
    if (!key) throw new StartError("--url needs --key, or SWITCHBOARD_ADMIN_KEY.");
    return createClient(options.url, key, await senderTo(new URL(options.url)));
  }
  if (options.key) throw new StartError("--key goes with --url.");
  const configured = readSettings();
  const server = await readServerFile(configured.dataDir);
  if (server) return createClient(server.url, server.key, fetch);

  const { openPlatform } = await import("@/lib/server/runtime/platform");
  // Loaded while PostgreSQL starts. A failure is reported where it is awaited.
  import("@/lib/server/runtime/runtime").catch(() => {});
  const platform = await withLateOptimising(() => openPlatform(configured));
  try {
    const { startRuntime } = await import("@/lib/server/runtime/runtime");
    const runtime = await startRuntime({ takeOver: false });
    const close = (): Promise<void> => runtime.stop().finally(() => platform.close());
    return {
      ...createClient(configured.url, runtime.localKey, runtime.fetch),
      runsHere: true,
      close,
    };
  } catch (error) {
    await platform.close();
    throw error;
  }
}

type Send = (request: Request) => Promise<Pick<Response, "ok" | "status" | "json">>;

async function senderTo(server: URL): Promise<Send> {
  const uri = proxyFor(server, readProxies(readEnvironment()));
  if (!uri) return fetch;
  const undici = await import("undici");
  const dispatcher = new undici.ProxyAgent({ uri, proxyTunnel: false });
  return async (request) => {
    const body = request.body && (await request.arrayBuffer());
    const headers = [...request.headers];
    return undici.fetch(request.url, { method: request.method, headers, body, dispatcher });
  };
}

function createClient(url: string, key: string, send: Send): Client {
  async function call<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const isForm = body instanceof FormData;
    const request = new Request(`${url.replace(/\/+$/, "")}/api/v1${path}`, {
      method,
      headers: {
        authorization: `Bearer ${key}`,
        ...(!isForm && { "content-type": "application/json" }),
      },
      body: isForm ? body : body && JSON.stringify(body),
    });
    const response = await send(request).catch((error: Error) => {
      throw unreachable(`Cannot reach ${url}: ${messageOf(error.cause ?? error)}.`);
    });
    const reply: unknown = await response.json().catch(() => null);
    if (response.status === 204 || (response.ok && reply)) return reply as Reply;
    const { error } = (reply ?? {}) as Refusal;
    const text = error
      ? printable(describe(error))
      : `${url} answered ${response.status}, and not as Switchboard does.`;
    throw response.status > 500 ? unreachable(text) : new StartError(text);
  }
  return { call, runsHere: false, close: async () => {} };
}

function describe({ message, problems = [] }: NonNullable<Refusal["error"]>): string {
  if (problems.length > 0 && problems.every(isFileProblem)) {
    return [...problems.map(problemLine), `${message.split(":")[0]}.`].join("\n");
  }
  if (problems.length < 2 && !problems[0]?.node_id) return message;
  const lines = problems.map((it) => `  ${it.node_id ? `${it.node_id}: ` : ""}${it.message}`);
  return [`${message.split(":")[0]}:`, ...lines].join("\n");
}
