import {
  Client,
  isJSONRPCRequest,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  StreamableHTTPClientTransport,
  type RequestOptions,
} from "@modelcontextprotocol/client";
import { LONGEST_TIMER_MS, withDeadline } from "@/lib/core/deadline";
import { messageOf, StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { pastLimit } from "@/lib/core/limits";
import { jsonObject } from "@/lib/core/parse";
import { settings } from "@/lib/platform/settings/settings";
import { notMcp, quote, serverFailure } from "./failures";
import type { McpServer } from "./server";
import { carry, SESSION_LOST } from "./wire";

const CLIENT = { name: "Switchboard", version: "1" };
/** Longer than any of our own deadlines, which give the better message. */
const SDK_TIMEOUT_MS = LONGEST_TIMER_MS;

export interface Bounds {
  signal: AbortSignal;
  /** By default, the server's timeout from now. */
  deadline?: number;
}

interface ToolCall {
  tool: string;
  schema: JsonObject;
  arguments: JsonObject;
  idempotencyKey: string;
}

interface Connection {
  client: Client;
  transport: StreamableHTTPClientTransport;
}

/** One session with a server, for one request at a time. It fails with a `StepError`, or the signal's reason. */
export class Session {
  private connection: Connection | null = null;
  private signal = AbortSignal.abort();

  constructor(readonly server: McpServer) {}

  /** The result is read loosely, as the SDK's own schemas refuse a whole list for one odd tool. */
  request(method: string, params: JsonObject, bounds: Bounds): Promise<JsonObject> {
    return this.perform(bounds, (client, options) =>
      client.request({ method, params }, jsonObject, options),
    );
  }

  call(call: ToolCall, bounds: Bounds): Promise<JsonObject> {
    const params = { name: call.tool, arguments: call.arguments };
    const headers = { "idempotency-key": call.idempotencyKey };
    return this.perform(bounds, async (client, options) => {
      if (client.getProtocolEra() !== "modern")
        return client.request({ method: "tools/call", params }, jsonObject, {
          ...options,
          headers,
        });
      // Since the 2026 revision, a tool's schema can ask for some arguments as headers too.
      const inputSchema = { ...call.schema, type: "object" } as const;
      const toolDefinition = { name: call.tool, inputSchema };
      return (await client.callTool(params, { ...options, headers, toolDefinition })) as JsonObject;
    });
  }

  private async perform(
    { signal, deadline = Date.now() + this.server.timeoutSeconds * 1000 }: Bounds,
    send: (client: Client, options: RequestOptions) => Promise<JsonObject>,
  ): Promise<JsonObject> {
    const attempt = async (): Promise<JsonObject> => {
      const { client } = this.connection ?? (await this.connect({ signal, deadline }));
      return this.within({ signal, deadline }, (signal) =>
        send(client, { signal, timeout: SDK_TIMEOUT_MS }),
      );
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

  private async connect(bounds: Required<Bounds>): Promise<Connection> {
    const onRequest = (message: JsonObject): void => {
      if (isJSONRPCRequest(message)) transport.onmessage?.(message);
    };
    // Without an `authProvider` the SDK looks for no authorisation server.
    const transport: StreamableHTTPClientTransport = new StreamableHTTPClientTransport(
      this.server.url,
      {
        fetch: (_url, init = {}) => carry(this.server, init, { signal: this.signal, onRequest }),
      },
    );
    // It asks for the 2026 revision, and begins the earlier handshake if the server lacks that.
    const client = new Client(CLIENT, { versionNegotiation: { mode: "auto" } });
    const connection = { client, transport };
    this.connection = connection;
    try {
      await this.within(bounds, () => client.connect(transport, { timeout: SDK_TIMEOUT_MS }));
      return connection;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Each request has a signal of its own, as the SDK cancels every request that ever had the one that aborts. */
  private within<Result>(
    { signal: outer, deadline }: Required<Bounds>,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const { server } = this;
    const timedOut = (): StepError =>
      serverFailure(server, "mcp_timeout", `gave no answer within ${server.timeoutSeconds} s.`);
    return withDeadline(outer, deadline, timedOut, async (signal) => {
      this.signal = signal;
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
  if (error instanceof SdkError && error.cause instanceof Error)
    return asStepError(server, error.cause);
  if (error instanceof RangeError)
    return new StepError(
      "limit_exceeded",
      `The reply ${pastLimit(settings().limits, "jsonDepth")}`,
    );
  const isInvalid = error instanceof SdkError && error.code === SdkErrorCode.InvalidResult;
  if (isInvalid || (error instanceof Error && error.name.includes("ZodError")))
    return notMcp(server, "its answer does not have the shape that the protocol gives it");
  const message = quote(messageOf(error).replace(/^MCP error -?\d+: /, ""));
  const what =
    error instanceof ProtocolError ? `answered with error ${error.code}` : "cannot be used";
  return serverFailure(server, "mcp_error", `${what}: ${message}`);
}
