import { z } from "zod";
import { RequestError, StepError } from "@/lib/core/errors";
import { closedObject, parseRequest } from "@/lib/core/parse";
import { referencesIn, ReferenceSyntaxError } from "@/lib/core/workflow/reference";
import { createScope } from "@/lib/core/workflow/scope";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { settings } from "@/lib/platform/settings/settings";
import { loadVariables } from "@/lib/projects/variables";
import { serverKeys } from "./config";
import { listTools } from "./list-tools";
import { serverOf, withSession } from "./server";
import type { McpTool } from "./views";

const TIMEOUT_SECONDS = 10;

export const requestSchema = closedObject({
  url: z.string().max(4000),
  credential: serverKeys.credential,
});

/** A server's tools, for a builder to choose from. The address may read the project's variables. */
export async function browseTools(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<McpTool[]> {
  await authorizeProject(actor, projectId, "builder");
  const config = { ...parseRequest(requestSchema, body), timeout_seconds: TIMEOUT_SECONDS };
  const vars = await loadVariables(projectId, "all");
  const scope = createScope({
    root: () => vars,
    schemaOf: () => undefined,
    limits: settings().limits,
  });
  try {
    if (referencesIn(config.url, false).some(({ root }) => root !== "vars")) {
      const message =
        "This address is known only in a run, so its tools cannot be listed. Type their names.";
      throw new StepError("invalid_url", message);
    }
    const server = serverOf(config, { projectId }, scope);
    return await withSession(server, (session) => listTools(session, new AbortController().signal));
  } catch (error) {
    if (error instanceof ReferenceSyntaxError)
      throw new RequestError(422, "invalid_url", error.message);
    throw error instanceof StepError ? new RequestError(422, error.code, error.message) : error;
  }
}
