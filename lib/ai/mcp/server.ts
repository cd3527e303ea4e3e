import type { RunFacts, Scope } from "@/lib/core/node-context";
import type { Rehearsal } from "@/lib/core/rehearsal";
import { fillUrl } from "@/lib/platform/egress/fill-url";
import { parseUrl } from "@/lib/platform/egress/parse-url";
import type { ServerConfig } from "./config";
import type { Session } from "./session";

export interface McpServer {
  projectId: string;
  rehearsal: Rehearsal | undefined;
  url: URL;
  credential: string | null;
  timeoutSeconds: number;
}

/** A reference at the start of the address gives its base. Any later one is percent-encoded. */
export function serverOf(
  config: ServerConfig,
  { projectId, rehearsal }: Pick<RunFacts, "projectId" | "rehearsal">,
  scope: Scope,
): McpServer {
  const address = fillUrl(config.url.trim(), scope, { wholeStart: true });
  return {
    projectId,
    rehearsal,
    url: parseUrl(address, "The MCP server's address"),
    credential: config.credential,
    timeoutSeconds: config.timeout_seconds,
  };
}

/** Loads the SDK on first use. It connects with its first request, and must be closed. */
export async function sessionWith(server: McpServer): Promise<Session> {
  const { Session } = await import("./session");
  return new Session(server);
}

export async function withSession<Result>(
  server: McpServer,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = await sessionWith(server);
  try {
    return await work(session);
  } finally {
    await session.close();
  }
}
