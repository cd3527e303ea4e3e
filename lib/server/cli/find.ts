import { StartError } from "@/lib/core/errors";
import type { Page } from "@/lib/core/page";
import { nearest } from "@/lib/core/parse";
import type { ProjectView, WorkflowSummary } from "@/lib/projects/views";
import type { Client } from "./client";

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

export async function findProject(client: Client, wanted: string | undefined): Promise<string> {
  const projects = await projectsOf(client, wanted);
  if (projects[0] && projects.length === 1) return projects[0].id;
  throw new StartError(`Choose a project with --project: ${listed(projects)}.`);
}

export async function findWorkflow(
  client: Client,
  key: string,
  project: string | undefined,
  groups?: string[],
): Promise<WorkflowSummary> {
  const query = groups ? `?${new URLSearchParams({ user_groups: groups.join(",") })}` : "";
  const projects = await projectsOf(client, project);
  const pages = await Promise.all(
    projects.map(({ id }) =>
      client.call<Page<WorkflowSummary>>("GET", `/projects/${id}/workflows${query}`),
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
