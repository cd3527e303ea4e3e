import { candidateSchema, capabilityMapSchema } from "@/lib/ai/capabilities/views";
import { querySchema as overviewQuerySchema } from "@/lib/features/overview/overview";
import { overviewSchema } from "@/lib/features/overview/views";
import { projectSchema as projectNameSchema } from "@/lib/projects/projects";
import { projectSchema, templateSchema } from "@/lib/projects/views";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import { withPut, type Operation } from "./operation";

export const projectOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/projects",
    id: "listProjects",
    summary: "List the projects that the caller can reach",
    access: "any_key",
    query: pageQuerySchema,
    reply: listOf(projectSchema),
  },
  {
    method: "POST",
    path: "/api/v1/projects",
    id: "createProject",
    summary: "Create an empty project",
    access: "instance_admin",
    body: projectNameSchema,
    status: 201,
    reply: projectSchema,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}",
    id: "getProject",
    summary: "Read a project",
    access: "member",
    reply: projectSchema,
  },
  ...withPut({
    method: "PATCH",
    path: "/api/v1/projects/{id}",
    id: "renameProject",
    summary: "Rename a project",
    access: "admin",
    body: projectNameSchema,
    reply: projectSchema,
  }),
  {
    method: "DELETE",
    path: "/api/v1/projects/{id}",
    id: "deleteProject",
    summary: "Delete a project and all that it holds",
    access: "admin",
    status: 204,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/overview",
    id: "getOverview",
    summary: "Count a project's runs, failures and spending over a period",
    access: "member",
    query: overviewQuerySchema,
    reply: overviewSchema,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/capabilities",
    id: "listCapabilities",
    summary: "List the workflows as agents are offered them",
    access: "builder",
    query: pageQuerySchema,
    reply: listOf(candidateSchema),
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/capability-map",
    id: "getCapabilityMap",
    summary: "Show which agent can call which workflow",
    access: "builder",
    reply: capabilityMapSchema,
  },
  {
    method: "GET",
    path: "/api/v1/templates",
    id: "listTemplates",
    summary: "List the documents that a new workflow can start from",
    access: "any_key",
    query: pageQuerySchema,
    reply: listOf(templateSchema),
  },
];
