import { readFile, stat } from "node:fs/promises";
import { RequestError, StartError } from "@/lib/contract/errors";
import type { JsonObject } from "@/lib/contract/json";
import { nearest } from "@/lib/contract/parse";
import type { Page } from "@/lib/executions/views";
import type { ProjectView, PublishedWorkflowView, WorkflowSummary } from "@/lib/projects/views";
import { readSettings } from "@/lib/settings/read-settings";
import { decodeText } from "@/lib/workflow/decode-text";
import { documentTooLarge, readDocument } from "@/lib/workflow/read-document";
import type { Client } from "./client";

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
  project: string | undefined,
): Promise<Target> {
  if (document) {
    const projectId = await findProject(client, project);
    return {
      projectId,
      path: `/projects/${projectId}/executions`,
      inputSchema: () => inputSchemaOf(document),
    };
  }
  const { id, project_id } = await findWorkflow(client, key, project);
  return {
    projectId: project_id,
    path: `/workflows/${id}/executions`,
    inputSchema: async () =>
      (await client.call<PublishedWorkflowView>("GET", `/workflows/${id}/published`)).input_schema,
  };
}

async function inputSchemaOf(document: JsonObject): Promise<JsonObject> {
  const { definitions } = await import("@/lib/nodes/definitions");
  const { analyze } = await import("@/lib/workflow/analyze");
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
    return readDocument(decodeText(await readFile(argument)), limits);
  } catch (error) {
    const isExpected =
      error instanceof RequestError || (error instanceof Error && "syscall" in error);
    throw isExpected ? new StartError(`${argument}: ${error.message}`) : error;
  }
}

async function projectsOf(client: Client, wanted: string | undefined): Promise<ProjectView[]> {
  const { data } = await client.call<Page<ProjectView>>("GET", "/projects");
  if (data.length === 0) throw new StartError("There is no project yet.");
  if (wanted === undefined) return data;
  const found = data.filter(
    ({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  if (found.length > 0) return found;
  throw new StartError(`There is no project "${wanted}". The projects are: ${listed(data)}.`);
}

function listed(projects: ProjectView[]): string {
  return projects.map(({ id, name }) => `"${name}" (${id})`).join(", ");
}

async function findProject(client: Client, wanted: string | undefined): Promise<string> {
  const projects = await projectsOf(client, wanted);
  if (projects[0] && projects.length === 1) return projects[0].id;
  throw new StartError(`Choose a project with --project: ${listed(projects)}.`);
}

async function findWorkflow(
  client: Client,
  key: string,
  project: string | undefined,
): Promise<WorkflowSummary> {
  const projects = await projectsOf(client, project);
  const pages = await Promise.all(
    projects.map(({ id }) =>
      client.call<Page<WorkflowSummary>>("GET", `/projects/${id}/workflows`),
    ),
  );
  const workflows = pages.flatMap((page) => page.data);
  const [found, ...others] = workflows.filter(({ id, slug }) => slug === key || id === key);
  if (found && others.length === 0) return found;
  if (found) {
    const holders = projects.filter(({ id }) =>
      [found, ...others].some((it) => it.project_id === id),
    );
    throw new StartError(
      `Several projects have "${key}". Choose one with --project: ${listed(holders)}.`,
    );
  }
  const guess = nearest(
    key,
    workflows.map(({ slug }) => slug),
  );
  throw new StartError(`There is no workflow "${key}".${guess ? ` Did you mean "${guess}"?` : ""}`);
}
