import { listCandidates } from "@/lib/ai/capabilities/candidates";
import {
  draftedExamplesSchema,
  draftExamples,
  examplesRequestSchema,
} from "@/lib/ai/capabilities/draft-examples";
import { capabilitySearchSchema, searchCapabilities } from "@/lib/ai/capabilities/search";
import { mapCapabilities } from "@/lib/ai/capabilities/map";
import {
  candidateSchema,
  capabilityMapSchema,
  capabilityMatchesSchema,
} from "@/lib/ai/capabilities/views";
import { getOverview, querySchema as overviewQuerySchema } from "@/lib/features/overview/overview";
import { overviewSchema } from "@/lib/features/overview/views";
import { deleteProject } from "@/lib/features/publishing/delete-project";
import {
  createProject,
  getProject,
  listProjects,
  projectChangeSchema,
  projectSchema as projectNameSchema,
  updateProject,
} from "@/lib/projects/projects";
import { listTemplates } from "@/lib/projects/templates";
import { projectSchema, templateSchema } from "@/lib/projects/views";
import { byIndex, oldestFirst } from "../paging";
import { listRoute, route, type Route } from "../route";

export const projectRoutes: Route[] = [
  listRoute("GET /projects", {
    id: "listProjects",
    summary: "List the projects that the caller can reach",
    access: "any_key",
    item: projectSchema,
    order: oldestFirst,
    handle: ({ actor }) => listProjects(actor),
  }),
  route("POST /projects", {
    id: "createProject",
    summary: "Create an empty project",
    access: "instance_admin",
    body: projectNameSchema,
    status: 201,
    reply: projectSchema,
    handle: ({ actor, body }) => createProject(actor, body),
  }),
  route("GET /projects/{id}", {
    id: "getProject",
    summary: "Read a project",
    access: "member",
    reply: projectSchema,
    handle: ({ actor, id }) => getProject(actor, id),
  }),
  route("PATCH /projects/{id}", {
    id: "renameProject",
    summary: "Rename a project, or choose the workflow that runs on a failure",
    access: "admin",
    alsoPut: true,
    body: projectChangeSchema,
    reply: projectSchema,
    handle: ({ actor, id, body }) => updateProject(actor, id, body),
  }),
  route("DELETE /projects/{id}", {
    id: "deleteProject",
    summary: "Delete a project and all that it holds",
    access: "admin",
    handle: ({ actor, id }) => deleteProject(actor, id),
  }),
  route("GET /projects/{id}/overview", {
    id: "getOverview",
    summary: "Count a project's runs, failures and spending over a period",
    access: "member",
    query: overviewQuerySchema,
    reply: overviewSchema,
    handle: ({ actor, id, query }) => getOverview(actor, id, query),
  }),
  listRoute("GET /projects/{id}/capabilities", {
    id: "listCapabilities",
    summary: "List the workflows as agents are offered them",
    access: "builder",
    item: candidateSchema,
    order: ({ slug }) => [slug],
    handle: ({ actor, id }) => listCandidates(actor, id),
  }),
  route("POST /projects/{id}/capabilities/search", {
    id: "searchCapabilities",
    summary: "Rank the workflows for a request, as a Super Agent would",
    access: "builder",
    body: capabilitySearchSchema,
    reply: capabilityMatchesSchema,
    handle: ({ actor, id, body }) => searchCapabilities(actor, id, body),
  }),
  route("POST /projects/{id}/capabilities/examples", {
    id: "draftExamples",
    summary: "Have the project's model write sample requests for a document",
    access: "builder",
    body: examplesRequestSchema,
    reply: draftedExamplesSchema,
    handle: ({ actor, id, body, request }) => draftExamples(actor, id, body, request.signal),
  }),
  route("GET /projects/{id}/capability-map", {
    id: "getCapabilityMap",
    summary: "Show which agent can call which workflow",
    access: "builder",
    reply: capabilityMapSchema,
    handle: ({ actor, id }) => mapCapabilities(actor, id),
  }),
  listRoute("GET /templates", {
    id: "listTemplates",
    summary: "List the documents that a new workflow can start from",
    access: "any_key",
    item: templateSchema,
    order: byIndex,
    handle: () => listTemplates(),
  }),
];
