import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { listExecutions } from "@/lib/features/executions/list";
import { cancelExecution, getExecution, listSpans } from "@/lib/features/executions/read";
import { getRunValues, getStepValues, getTrace } from "@/lib/features/executions/read-trace";
import { searchTrace } from "@/lib/features/executions/search-trace";
import { startExecution } from "@/lib/features/executions/start";
import { deleteProject } from "@/lib/features/publishing/delete-project";
import { publishWorkflow } from "@/lib/features/publishing/publishing";
import { listWorkflows } from "@/lib/features/publishing/workflow-list";
import { prisma } from "@/lib/platform/db/client";
import { listProjects } from "@/lib/projects/projects";
import { getWorkflow } from "@/lib/projects/workflows";
import { line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { createApi } from "./api";

const api = useRuntime();

const PUBLIC_PATHS = ["/api/v1/openapi.json", "/api/v1/workflow.schema.json"];

const routes = createApi("unused").routes.filter(
  ({ method, path }) =>
    method !== "ALL" && path.startsWith("/api/v1") && !PUBLIC_PATHS.includes(path),
);

describe("the API", () => {
  it.each(["/api/health", "/openapi.json", ...PUBLIC_PATHS])(
    "answers %s without a key",
    async (path) => {
      expect((await api.send(path, {})).status).toBe(200);
    },
  );

  it.each([undefined, "Bearer wrong", "Bearer ", "Basic abc"])(
    "refuses every route with authorization %j",
    async (authorization) => {
      expect(routes.length).toBeGreaterThan(25);
      for (const { method, path } of routes) {
        const response = await api.send(path, {
          method,
          headers: authorization ? { authorization } : {},
        });
        expect([method, path, response.status]).toEqual([method, path, 401]);
      }
    },
  );

  it.each([
    [400, "malformed_json", "{"],
    [400, "invalid_encoding", Buffer.from('{"name":"Köln"}', "latin1")],
    [413, "limit_exceeded", JSON.stringify({ name: "x".repeat(11 * 1024 * 1024) })],
    [422, "invalid_request", '{"nam":"x"}'],
    [422, "invalid_request", '{"name":"a\\u0000"}'],
  ])("answers %i %s", async (status, code, body) => {
    expect(await api.call("POST", "/projects", body)).toMatchObject({
      status,
      body: { error: { code } },
    });
  });

  it("never answers bad input with a 500", { tags: ["long"] }, async () => {
    const project = await api.project();
    const workflow = await project.publish(line("Echo"));
    const connection = await api.ok("POST", `/projects/${project.id}/llm-configs`, {
      name: "Planner",
      api: "offline",
    });
    const ids = {
      projects: project.id,
      workflows: workflow.id,
      executions: (await api.run(workflow)).id,
      "llm-configs": connection.id,
    };
    const odd = fc.constantFrom(
      "\0",
      "\ud800",
      "",
      "x".repeat(300),
      1e21,
      -1,
      2 ** 31,
      null,
      [],
      {},
      true,
    );
    const keys = fc.constantFrom(
      "name",
      "slug",
      "nodes",
      "draft",
      "revision",
      "input",
      "user_id",
      "user_attributes",
      "version",
      "note",
      "document",
      "model",
      "message",
      "conversation_id",
      "title",
    );
    const bodies = fc.oneof(
      odd,
      fc.dictionary(keys, fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })), { maxKeys: 2 }),
    );
    const parts = fc.constantFrom("%00", "%FF", "1e99", "nope", "99999999999");
    const queries = fc.constantFrom("", "?limit=x", "?cursor=AAAA", "?workflow_id=%00", "?status=");
    const kept = routes.filter(
      ({ method, path }) => method !== "DELETE" && !path.endsWith("unpublish"),
    );
    const property = fc.asyncProperty(
      fc.constantFrom(...kept),
      fc.nat(4),
      parts,
      queries,
      bodies,
      async ({ method, path }, roll, part, query, body) => {
        const [, , , kind] = path.split("/");
        const filled = path
          .replace("/api/v1", "")
          .replace(":id", roll > 0 ? ids[kind] : part)
          .replace(/:\w+/, part);
        const reply = await api.call(
          method,
          filled + query,
          method === "GET" ? undefined : JSON.stringify(body),
        );
        expect(reply.status).toBeLessThan(500);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 600 });
  });
});

describe("roles", () => {
  async function person(project, role) {
    const id = randomUUID();
    const user = { id, name: role, email: `${id}@example.test` };
    await prisma().user.create({
      data: { ...user, memberships: { create: { projectId: project.id, role } } },
    });
    return { ...user, kind: "user", instanceAdmin: false };
  }
  const statusOf = (attempt) =>
    attempt.then(
      () => 200,
      (error) => error.status,
    );

  it("let each do what the role allows, and hide the project from outsiders", async () => {
    const project = await api.project();
    const { id } = await project.publish(line("Echo"));
    await project.draft(line("Draft"));
    const others = await api.run({ id }, undefined, { user_id: "somebody" });
    const people = [
      await person(await api.project(), "admin"),
      ...(await Promise.all(["member", "builder", "admin"].map((role) => person(project, role)))),
    ];
    const run = (actor, more) =>
      startExecution(
        actor,
        id,
        { input: { message: "" }, wait: true, ...more },
        { trigger: "chat" },
      );
    const byRole = (attempt) => Promise.all(people.map((actor) => statusOf(attempt(actor))));

    expect(await byRole((actor) => run(actor))).toEqual([404, 200, 200, 200]);
    expect(await byRole((actor) => run(actor, { draft: true }))).toEqual([404, 403, 200, 200]);
    expect(await byRole((actor) => run(actor, { user_id: "somebody" }))).toEqual([
      404, 403, 403, 403,
    ]);
    expect(await byRole((actor) => getWorkflow(actor, id))).toEqual([404, 403, 200, 200]);
    expect(await byRole((actor) => publishWorkflow(actor, id, {}))).toEqual([404, 403, 200, 200]);
    expect(await byRole((actor) => getExecution(actor, others.id))).toEqual([404, 404, 200, 200]);
    expect(await getExecution(people[2], others.id)).toMatchObject({ values_withheld: true });
    expect(await byRole((actor) => cancelExecution(actor, others.id))).toEqual([
      404, 404, 403, 200,
    ]);
    expect(await byRole((actor) => listSpans(actor, others.id, others.steps[0].id))).toEqual([
      404, 404, 200, 200,
    ]);

    const [outsider, member, builder] = people;
    expect((await listProjects(outsider)).map((it) => it.id)).not.toContain(project.id);
    expect((await listWorkflows(member, project.id)).map(({ name }) => name)).toEqual(["Echo"]);
    await api.run({ id }, undefined, { user_id: member.id });
    const { data: own } = await listExecutions(member, project.id, {});
    expect(own).toMatchObject([{ user_name: "member" }]);
    expect((await getExecution(member, own[0].id)).steps).toEqual([]);
    expect(await getTrace(member, own[0].id, {})).toMatchObject({ steps: [], spans: [] });
    expect(await statusOf(searchTrace(member, own[0].id, {}))).toBe(403);
    expect(await statusOf(getStepValues(member, own[0].id, "any"))).toBe(403);
    expect(await byRole((actor) => getRunValues(actor, others.id))).toEqual([404, 404, 403, 200]);
    expect(await statusOf(deleteProject(builder, project.id))).toBe(403);
  });
});
