import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { isJSONRPCRequest, McpError, ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { LONGEST_TIMER_MS, withDeadline } from "@/lib/core/deadline";
import { messageOf, StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { pastLimit } from "@/lib/core/limits";
import { settings } from "@/lib/platform/settings/settings";
import { notMcp, quote, serverFailure } from "./failures";
import type { McpServer } from "./server";
import { carry, SESSION_LOST, type Errand } from "./wire";

const CLIENT = { name: "Switchboard", version: "1" };
/** Longer than any of our own deadlines, which give the better message. */
const SDK_TIMEOUT_MS = LONGEST_TIMER_MS;

export interface Bounds {
  signal: AbortSignal;
  /** By default, the server's timeout from now. */
  deadline?: number;
  idempotencyKey?: string;
}

interface Connection {
  client: Client;
  transport: StreamableHTTPClientTransport;
}

/** One session with a server, for one request at a time. It fails with a `StepError`, or the signal's reason. */
export class Session {
  private connection: Connection | null = null;
  private current: Omit<Errand, "onRequest"> = { signal: AbortSignal.abort() };

  constructor(readonly server: McpServer) {}

  /** The result is as the server sent it: the SDK's own checks would refuse a whole list for one odd tool. */
  async request(method: string, params: JsonObject, bounds: Bounds): Promise<JsonObject> {
    const { deadline = Date.now() + this.server.timeoutSeconds * 1000 } = bounds;
    const attempt = async (): Promise<JsonObject> => {
      const { client } = this.connection ?? (await this.connect({ ...bounds, deadline }));
      const result = await this.within({ ...bounds, deadline }, (signal) =>
        client.request({ method, params }, ResultSchema, { signal, timeout: SDK_TIMEOUT_MS }),
      );
      return result as JsonObject;
    };
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof StepError) || error.code !== SESSION_LOST) throw error;
      // The server turned the request away unread, so it is safe to make again.
      await this.close();
      return attempt();
    }
  }

  async close(): Promise<void> {
    const { connection } = this;
    this.connection = null;
    // A server may refuse to end a session, and then expires it by itself.
    await connection?.transport.terminateSession().catch(() => undefined);
    await connection?.client.close();
  }

  private async connect(
    bounds: Required<Pick<Bounds, "signal" | "deadline">>,
  ): Promise<Connection> {
    const onRequest = (message: JsonObject): void => {
      if (isJSONRPCRequest(message)) transport.onmessage?.(message);
    };
    // Without an `authProvider` the SDK looks for no authorisation server.
    const transport: StreamableHTTPClientTransport = new StreamableHTTPClientTransport(
      this.server.url,
      {
        fetch: (_url, init = {}) => carry(this.server, init, { ...this.current, onRequest }),
      },
    );
    const connection = { client: new Client(CLIENT), transport };
    this.connection = connection;
    try {
      await this.within(bounds, () =>
        connection.client.connect(transport, { timeout: SDK_TIMEOUT_MS }),
      );
      return connection;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Each request has a signal of its own, as the SDK cancels every request that ever had the one that aborts. */
  private within<Result>(
    { signal: outer, deadline, idempotencyKey }: Bounds & { deadline: number },
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const { server } = this;
    const timedOut = (): StepError =>
      serverFailure(server, "mcp_timeout", `gave no answer within ${server.timeoutSeconds} s.`);
    return withDeadline(outer, deadline, timedOut, async (signal) => {
      this.current = { signal, idempotencyKey };
      try {
        return await work(signal);
      } catch (error) {
        signal.throwIfAborted();
        throw asStepError(server, error);
      }
    });
  }
}

function asStepError(server: McpServer, error: unknown): StepError {
  if (error instanceof StepError) return error;
  if (error instanceof RangeError)
    return new StepError(
      "limit_exceeded",
      `The reply ${pastLimit(settings().limits, "jsonDepth")}`,
    );
  if (error instanceof Error && error.name.includes("ZodError"))
    return notMcp(server, "its answer does not have the shape that the protocol gives it");
  const message = quote(messageOf(error).replace(/^(MCP error -?\d+: )+/, ""));
  const what = error instanceof McpError ? `answered with error ${error.code}` : "cannot be used";
  return serverFailure(server, "mcp_error", `${what}: ${message}`);
}
