import { readFile, stat } from "node:fs/promises";
import { decodeExactly } from "@/lib/core/decode-text";
import { RequestError, StartError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { documentTooLarge, readDocument } from "@/lib/core/workflow/read-document";
import { readSettings } from "@/lib/platform/settings/read-settings";
import type { PublishedWorkflowView } from "@/lib/projects/views";
import type { Client } from "../client";
import { findProject, findWorkflow } from "../find";

/** Where a run is started. */
export interface Target {
  projectId: string;
  path: string;
  inputSchema(): Promise<JsonObject>;
}

/** A document that is given runs unsaved. Otherwise `key` names a published workflow. */
export async function findTarget(
  client: Client,
  key: string,
  document: JsonObject | null,
  { project, group }: { project?: string; group?: string[] },
): Promise<Target> {
  if (document) {
    const projectId = await findProject(client, project);
    return {
      projectId,
      path: `/projects/${projectId}/executions`,
      inputSchema: () => inputSchemaOf(document),
    };
  }
  const { id, project_id } = await findWorkflow(client, key, project, group);
  return {
    projectId: project_id,
    path: `/workflows/${id}/executions`,
    inputSchema: async () =>
      (await client.call<PublishedWorkflowView>("GET", `/workflows/${id}/published`)).input_schema,
  };
}

async function inputSchemaOf(document: JsonObject): Promise<JsonObject> {
  const { definitions } = await import("@/lib/nodes/definitions");
  const { analyze } = await import("@/lib/core/workflow/analyze");
  return analyze(document, definitions).graph?.inputSchema ?? {};
}

/** Null if the argument is a slug and not a file. */
export async function readWorkflowFile(argument: string): Promise<JsonObject | null> {
  const looksLikePath = /[\\/]|\.(json|ya?ml)$/i.test(argument);
  const file = await stat(argument).catch(() => null);
  if (!file?.isFile()) {
    if (looksLikePath) throw new StartError(`There is no file ${argument}.`);
    return null;
  }
  const { limits } = readSettings();
  try {
    // Room for UTF-16. A file past even that is refused unread.
    if (file.size > 2 * limits.documentBytes) throw documentTooLarge(limits);
    return readDocument(decodeExactly(await readFile(argument)), limits);
  } catch (error) {
    const isExpected =
      error instanceof RequestError || (error instanceof Error && "syscall" in error);
    throw isExpected ? new StartError(`${argument}: ${error.message}`) : error;
  }
}
