import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { listMemories } from "@/lib/ai/memory/access";
import { createConversation, getConversation } from "@/lib/features/conversations/conversations";
import { sendMessage } from "@/lib/features/conversations/send";
import { startExecution } from "@/lib/features/executions/start";
import { completeTask } from "@/lib/features/tasks/complete";
import { listTasks } from "@/lib/features/tasks/read";
import { prisma } from "@/lib/platform/db/client";
import { removeMember, updateMember } from "@/lib/projects/members";
import { end, humanTask, line, subWorkflow } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { createInvitation, listInvitations } from "./invitations";
import { actorFromKey, createKey } from "./keys";

const api = useRuntime();

async function person({ id: projectId }, role) {
  const id = randomUUID();
  const user = { id, name: role, email: `${id}@example.test` };
  await prisma().user.create({ data: { ...user, memberships: { create: { projectId, role } } } });
  return { ...user, kind: "user", instanceAdmin: false } as const;
}

const run = (actor, { id }, more = {}) =>
  startExecution(
    actor,
    id,
    { input: { message: "2*15 + 3*10" }, wait: true, ...more },
    { trigger: "chat" },
  );

describe("somebody who stops being an admin", () => {
  async function scene() {
    const project = await api.project();
    const [ann, bob] = [await person(project, "admin"), await person(project, "admin")];
    const first = await createKey(ann, project.id, { name: "First", role: "admin" });
    const holder = await actorFromKey(first.key);
    const second = await createKey(holder, project.id, { name: "Second", role: "admin" });
    for (const maker of [ann, holder, bob])
      await createInvitation(maker, project.id, { role: "admin" });
    const left = async () => [
      ...(await Promise.all([first, second].map(async ({ key }) => !!(await actorFromKey(key))))),
      (await listInvitations(bob, project.id)).length,
    ];
    return { project, ann, bob, first, second, left };
  }

  it("is removed only with a decision on each key, and their invitations die", async () => {
    const { project, ann, first, second, left } = await scene();
    const path = `/projects/${project.id}/members/${ann.id}?keep_keys=${first.id}`;
    expect(await api.call("DELETE", path)).toMatchObject({
      status: 409,
      body: { error: { code: "keys_undecided", problems: [{ path: second.id }] } },
    });
    expect(await left()).toEqual([true, true, 3]);
    await api.ok("DELETE", `${path}&revoke_keys=${second.id}`);
    expect(await left()).toEqual([true, false, 1]);
  });

  it("is demoted likewise, and whoever keeps a key answers for it", async () => {
    const { project, ann, bob, first, second, left } = await scene();
    const demote = (more) => updateMember(bob, project.id, ann.id, { role: "builder", ...more });
    await expect(demote({})).rejects.toMatchObject({ code: "keys_undecided" });
    await demote({ keep_keys: first.id, revoke_keys: second.id });
    expect(await left()).toEqual([true, false, 1]);
    await removeMember(bob, project.id, bob.id);
    expect(await actorFromKey(first.key)).toBeNull();
  });
});

it("a member never sees a draft's name", async () => {
  const project = await api.project();
  const member = await person(project, "member");
  const leave = await project.publish(line("Leave"));
  const caller = await project.publish(line("Caller", [subWorkflow(leave.id)]));
  const conversation = await createConversation(member, leave.id, {});
  const scope = {
    projectId: project.id,
    workflowId: leave.id,
    nodeId: "agent",
    userKind: "member",
    userId: member.id,
  };
  const entry = {
    id: randomUUID(),
    kind: "fact",
    content: "Tea",
    executionId: "gone",
    createdAt: new Date(),
  };
  await prisma().memory.create({ data: { ...scope, ...entry, test: false } });
  await api.ok("POST", `/workflows/${leave.id}/unpublish`);
  await api.save(leave, line("Layoffs"));

  const seen = [
    await run(member, leave).catch(({ message }) => message),
    // A member reads a failure in plain words, and a key that acts for one reads all of it.
    (await api.execution(await run(member, caller))).error.message,
    (await listMemories(member, project.id, {}))[0].workflow_name,
    (await getConversation(member, conversation.id)).workflow_name,
  ];
  expect(seen.map((text) => /Leave|Layoffs/.exec(text)?.[0])).toEqual(Array(4).fill("Leave"));
});

describe("a task", () => {
  const open = async (actor, { id }) => (await listTasks(actor, id, {})).data;

  it("for a role is not the requester's to answer, unless it names them", async () => {
    const project = await api.project();
    const [ann, bob] = [await person(project, "member"), await person(project, "member")];
    const asks = (assignee) => project.publish(line(assignee, [humanTask("ask", { assignee })]));
    const ofRole = await asks("member");
    await run(ann, ofRole);
    expect(await open(ann, project)).toEqual([]);
    const [task] = await open(bob, project);
    await expect(completeTask(ann, task.id, { decision: "approved" })).rejects.toMatchObject({
      status: 404,
    });

    await run(ann, await asks(ann.email));
    await api.run(ofRole);
    expect((await open(ann, project)).map(({ assignee }) => assignee)).toEqual([
      "member",
      ann.email,
    ]);
  });

  it("of a draft is its builder's, and no member's", async () => {
    const project = await api.project();
    const [member, builder] = [await person(project, "member"), await person(project, "builder")];
    const draft = await project.draft(
      line("Layoffs", [humanTask("ask", { assignee: member.email })]),
    );
    await run(builder, draft, { draft: true });
    expect(await open(member, project)).toEqual([]);
    expect(await open(builder, project)).toHaveLength(1);
  });

  it("tells its author's Markdown from the text of its references", async () => {
    const project = await api.project();
    const description = "**Cables:** {{ input.message }} EUR";
    await run(
      await person(project, "member"),
      await project.publish(line("Buy", [humanTask("ask", { description })])),
    );
    expect(await project.tasks()).toMatchObject([
      {
        description: "**Cables:** 2*15 + 3*10 EUR",
        description_parts: ["**Cables:** ", "2*15 + 3*10", " EUR"],
      },
    ]);
  });
});

it("a deleted workflow's conversation stays readable, and takes no message", async () => {
  const project = await api.project();
  const member = await person(project, "member");
  const { id } = await project.publish(line("Echo", [end("Hello")]));
  const sent = await sendMessage(member, id, { message: "hi" }, "chat");
  await api.final({ id: sent.execution_id });
  await api.ok("DELETE", `/workflows/${id}`);
  expect(await getConversation(member, sent.conversation_id)).toMatchObject({
    workflow_name: "Echo",
    workflow_deleted: true,
    turns: [{ message: "hi", answer: "Hello" }],
  });
  const again = { message: "hi", conversation_id: sent.conversation_id };
  await expect(sendMessage(member, id, again, "chat")).rejects.toMatchObject({ status: 404 });
});

it("changes to variables and to the project's name are audited, without values", async () => {
  const at = `/projects/${(await api.project()).id}`;
  for (const value of ["SECRET", "SECRET", "SECRET 2"])
    await api.ok("PUT", `${at}/variables/rate`, { value });
  await api.ok("DELETE", `${at}/variables/rate`);
  await api.ok("PATCH", at, { name: "Renamed" });
  const { data } = await api.ok("GET", `${at}/audit-log`);
  expect(data.map(({ action, subject }) => `${action} ${subject.name}`).reverse()).toEqual([
    "variable.created rate",
    "variable.updated rate",
    "variable.deleted rate",
    "project.renamed Renamed",
  ]);
  expect(JSON.stringify(data)).not.toContain("SECRET");
});
