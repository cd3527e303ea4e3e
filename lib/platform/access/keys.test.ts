import { describe, expect, it } from "vitest";
import { startExecution } from "@/lib/features/executions/start";
import { database, prisma } from "@/lib/platform/db/client";
import { newKey, newMember, withHeaders } from "@/test/accounts";
import { Project } from "@/test/api-client";
import { call, humanTask, line, remembers, subWorkflow, superAgent, turns } from "@/test/documents";
import { memoryDoor } from "@/test/memory";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

const AS_USER = { act_as_user: true };
const HI = { input: { message: "hi" }, wait: true };

const statusOf = async (caller, method, path, body?) =>
  (await caller.call(method, path, body)).status;
const idsAt = async (caller, path) =>
  (await caller.ok("GET", path)).data.map(({ id }) => id).sort();
const idsOf = (...things) => things.map(({ id }) => id).sort();

describe("a key", () => {
  it("is shown once, stored hashed, and stops when it is revoked", async () => {
    const project = await api.project();
    const { id, key, api: caller } = await newKey(project, "member");
    const listed = await api.ok("GET", `/projects/${project.id}/keys`);
    expect(listed.data).toMatchObject([{ id, hint: key.slice(-4), last_used_at: null }]);
    const stored = [listed, await prisma().apiKey.findMany(), await prisma().auditEntry.findMany()];
    expect(JSON.stringify(stored)).not.toContain(key.slice(4));
    expect(await statusOf(caller, "GET", "/projects")).toBe(200);
    await api.ok("DELETE", `/keys/${id}`);
    expect(await statusOf(caller, "GET", "/projects")).toBe(401);
    expect(await statusOf(api, "DELETE", `/keys/${id}`)).toBe(404);
  });

  it("has its use written down once a minute, not once a request", async () => {
    const { id, api: caller } = await newKey(await api.project(), "member");
    const use = async () => {
      await caller.ok("GET", "/projects");
      const text = "SELECT xmin::text, last_used_at FROM api_keys WHERE id = $1";
      return (await database().pool.query(text, [id])).rows[0];
    };
    const first = await use();
    expect(first.last_used_at).not.toBeNull();
    expect(await use()).toEqual(first);
    const lastUsedAt = new Date(Date.now() - 61_000);
    await prisma().apiKey.update({ where: { id }, data: { lastUsedAt } });
    expect((await use()).last_used_at >= first.last_used_at).toBe(true);
  });

  it("reaches only its project, so a slug that others share is no trouble", async () => {
    const [project, other] = [await api.project(), await api.project()];
    const [own, foreign] = [await project.publish(line("Twin")), await other.publish(line("Twin"))];
    const { api: caller } = await newKey(project, "admin");
    expect(await idsAt(caller, "/projects")).toEqual([project.id]);
    expect((await caller.ok("GET", "/workflows/twin")).id).toBe(own.id);
    expect(await statusOf(caller, "GET", `/workflows/${foreign.id}`)).toBe(404);
  });

  it("cannot make a key that may do more", async () => {
    const project = await api.project();
    const make = async (role, own, wanted) => {
      const { api: caller } = await newKey(project, role, own);
      const body = { name: "New", role: "member", ...wanted };
      return statusOf(caller, "POST", `/projects/${project.id}/keys`, body);
    };
    expect(await make("builder", AS_USER, {})).toBe(403);
    expect(await make("admin", {}, AS_USER)).toBe(403);
    expect(await make("admin", {}, { role: "admin" })).toBe(201);
    expect(await make("admin", AS_USER, AS_USER)).toBe(201);
  });

  it("needs act_as_user to name a user, even as an admin", async () => {
    const project = await api.project();
    const { id } = await project.publish(line("Ask", [humanTask("ask")]));
    const { api: caller } = await newKey(project, "admin");
    await caller.run({ id });
    const [task] = await project.tasks();
    const user_id = "ann";
    const replies = await Promise.all([
      caller.call("POST", `/workflows/${id}/executions`, { ...HI, user_id }),
      caller.call("POST", `/workflows/${id}/executions`, { ...HI, user_attributes: { a: 1 } }),
      caller.call("POST", `/workflows/${id}/messages`, { message: "hi", user_id }),
      caller.call("POST", `/workflows/${id}/conversations`, { user_id }),
      new Project(caller, project.id).tryUpload("a.txt", "a", { user_id }),
      caller.answer(task, "approved", { user_id }),
    ]);
    expect(replies.map(({ status }) => status)).toEqual(Array(6).fill(403));
  });
});

describe("a key below admin", () => {
  it("sees the runs that it started, with their children, and with act_as_user those of external users", async () => {
    const project = await api.project();
    await project.publish(line("Child"));
    const parent = line("Parent", [subWorkflow("child", { input: { message: "hi" } })]);
    const workflow = await project.publish(parent);
    const [plain, acting] = [
      await newKey(project, "member"),
      await newKey(project, "member", AS_USER),
    ];
    const { actor } = await newMember(project, "member");
    const own = await plain.api.run(workflow);
    const external = await api.run(workflow, undefined, { user_id: actor.id });
    const members = await startExecution(actor, workflow.id, HI, { trigger: "chat" });
    const runs = [own, external, members, await api.run(workflow)];

    const admin = await newKey(project, "admin");
    for (const [key, seen] of [
      [plain, [own]],
      [acting, [external]],
      [admin, runs],
    ] as const) {
      expect(await idsAt(key.api, `/projects/${project.id}/executions`)).toEqual(idsOf(...seen));
      for (const run of runs)
        expect(await statusOf(key.api, "GET", `/executions/${run.id}`)).toBe(
          seen.includes(run) ? 200 : 404,
        );
      const { data } = await key.api.ok("GET", `/projects/${project.id}/workflows`);
      expect(data.find(({ id }) => id === workflow.id).last_run.id).toBe(seen.at(-1).id);
    }
    expect(await statusOf(plain.api, "GET", `/executions/${own.children[0].id}`)).toBe(200);
  });

  it("has Idempotency-Keys and names of conversations of its own", async () => {
    const project = await api.project();
    const { id } = await project.publish(line("Echo"));
    const [one, two] = [await newKey(project, "member"), await newKey(project, "member")];
    const once = { "idempotency-key": "1" };
    const send = async (caller, more = {}, headers = {}) => {
      const body = { message: "hi", wait: true, ...more };
      return (await caller.call("POST", `/workflows/${id}/messages`, body, headers)).body;
    };
    const first = await send(one.api, {}, once);
    expect(await send(one.api, {}, once)).toEqual(first);
    const second = await send(two.api, {}, once);
    expect(second.execution_id).not.toBe(first.execution_id);
    expect(second.conversation_id).not.toBe(first.conversation_id);

    const joining = { conversation_id: first.conversation_id };
    expect(await send(one.api, joining)).toMatchObject(joining);
    expect((await send(two.api, joining)).conversation_id).not.toBe(first.conversation_id);
    const named = await send(one.api, { conversation_id: "mine" });
    const sameName = await send(two.api, { conversation_id: "mine" });
    expect(sameName.conversation_id).not.toBe(named.conversation_id);
    expect(await statusOf(two.api, "GET", `/conversations/${named.conversation_id}`)).toBe(404);
    expect(await idsAt(one.api, `/projects/${project.id}/conversations`)).toEqual(
      [first.conversation_id, named.conversation_id].sort(),
    );
  });

  it("sees and attaches only its own files, or those of the users that it acts as", async () => {
    const project = await api.project();
    const { id } = await project.publish(line("Echo"));
    const [plain, acting] = [
      await newKey(project, "builder"),
      await newKey(project, "member", AS_USER),
    ];
    const { cookie } = await newMember(project, "member");
    const browser = withHeaders(api, { cookie, host: "localhost", origin: "http://localhost" });
    const upload = (caller, fields = {}) =>
      new Project(caller, project.id).upload("a.txt", "a", fields);
    const [own, external] = [await upload(plain.api), await upload(api, { user_id: "ann" })];
    const files = [own, external, await upload(api), await upload(browser)];

    for (const [key, seen, more] of [
      [plain, own, {}],
      [acting, external, { user_id: "ann" }],
    ]) {
      expect(await idsAt(key.api, `/projects/${project.id}/files`)).toEqual([seen.id]);
      for (const file of files) {
        const body = { ...HI, ...more, attachments: [file.id] };
        expect([
          await statusOf(key.api, "POST", `/workflows/${id}/executions`, body),
          await statusOf(key.api, "GET", `/files/${file.id}`),
          await statusOf(key.api, "DELETE", `/files/${file.id}`),
        ]).toEqual(file === seen ? [201, 200, 204] : [422, 404, 404]);
      }
    }
  });

  it("reaches the memory of external users with act_as_user, and never a member's", async () => {
    const { project, door, path, scripts, ask, settled } = await memoryDoor(api);
    scripts.memory = remembers(["preference", "Likes tea"]);
    const { actor } = await newMember(project, "member");
    await ask("I like tea");
    const liking = { input: { message: "I like tea" } };
    await settled(await startExecution(actor, door.id, liking, { trigger: "chat" }));
    const [plain, acting] = [
      await newKey(project, "builder"),
      await newKey(project, "member", AS_USER),
    ];
    const kinds = async (caller) => {
      const { data } = await caller.ok("GET", `/projects/${project.id}/memory`);
      return data.map(({ user_kind }) => user_kind).sort();
    };
    expect(await kinds(api)).toEqual(["external", "member"]);
    expect(await kinds(acting.api)).toEqual(["external"]);
    expect(await kinds(plain.api)).toEqual([]);
    expect((await acting.api.ok("GET", `${path}?user_id=ann`)).entries).toHaveLength(1);
    expect(await statusOf(plain.api, "GET", `${path}?user_id=ann`)).toBe(403);
    expect(await statusOf(acting.api, "GET", `${path}?user_id=${actor.id}&user_kind=member`)).toBe(
      403,
    );
  });

  it("answers its users' approvals and its role's tasks in its runs, but not what is asked of admins", async () => {
    const project = await api.project();
    await project.model(turns([call("uc_pay")]));
    await project.publish(line("Pay"));
    const door = await project.publish(
      line("Door", [superAgent({ approval_capability_ids: ["pay"] })]),
    );
    const forAdmins = await project.publish(line("Check", [humanTask("check")]));
    const forMembers = await project.publish(
      line("Ask", [humanTask("ask", { assignee: "member" })]),
    );
    const [plain, acting] = [
      await newKey(project, "member"),
      await newKey(project, "member", AS_USER),
    ];
    const run = await acting.api.run(door, undefined, { user_id: "ann" });
    await acting.api.run(forAdmins, undefined, { user_id: "ann" });
    await plain.api.run(door);
    await api.run(forMembers);
    const own = await plain.api.run(forMembers);

    expect(await project.tasks()).toHaveLength(5);
    expect(await new Project(plain.api, project.id).tasks()).toMatchObject([
      { execution_id: own.id },
    ]);
    const approvals = await new Project(acting.api, project.id).tasks();
    expect(approvals).toMatchObject([{ execution_id: run.id }]);
    const [check] = (await project.tasks()).filter(({ title }) => title === "check");
    expect((await acting.api.answer(check)).status).toBe(404);
    expect((await acting.api.answer(approvals[0], "approved", { user_id: "ann" })).status).toBe(
      200,
    );
    expect((await api.final(run)).status).toBe("succeeded");
  });
});
