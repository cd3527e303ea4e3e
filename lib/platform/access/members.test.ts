import { describe, expect, it } from "vitest";
import { startExecution } from "@/lib/features/executions/start";
import { prisma } from "@/lib/platform/db/client";
import { listMembers, removeMember, updateMember } from "@/lib/projects/members";
import { cookieOf, invite, newMember, PASSWORD, postAuth, withHeaders } from "@/test/accounts";
import { end, line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { acceptInvitation, describeInvitation } from "./join";

const api = useRuntime();

const join = (token, email, password = PASSWORD) =>
  postAuth(api, "/join", { token, name: "Ann", email, password });
const errorOf = async (response) => [response.status, (await response.json()).error.code];
const membersOf = async ({ id }) => (await api.ok("GET", `/projects/${id}/members`)).data;
const logOf = async ({ id }, query = "") => api.ok("GET", `/projects/${id}/audit-log?${query}`);

describe("an invitation", () => {
  it("makes an account with its role and attributes, signs it in, and is then used up", async () => {
    const project = await api.project();
    const token = await invite(project, "builder", { attributes: { team: "Sales" } });
    expect(JSON.stringify(await prisma().invitation.findMany())).not.toContain(token);
    expect(await describeInvitation(token)).toMatchObject({
      project_name: "Test",
      role: "builder",
    });
    const cookie = cookieOf(await join(token, " Ann@Example.com"));
    expect((await withHeaders(api, { cookie }).ok("GET", "/projects")).data).toMatchObject([
      { id: project.id },
    ]);
    expect(await membersOf(project)).toMatchObject([
      {
        email: "ann@example.com",
        role: "builder",
        attributes: { team: "Sales" },
        instance_admin: false,
      },
    ]);
    expect(await describeInvitation(token)).toBeNull();
  });

  it("lets in one of several who race", async () => {
    const project = await api.project();
    const token = await invite(project, "member");
    const replies = await Promise.all([1, 2, 3].map((n) => join(token, `racer${n}@example.com`)));
    expect(replies.map(({ status }) => status).sort()).toEqual([204, 404, 404]);
    expect(await prisma().user.count({ where: { email: { startsWith: "racer" } } })).toBe(1);
  });

  it("stops working when it is withdrawn or expires", async () => {
    const project = await api.project();
    const tokens = [await invite(project, "member"), await invite(project, "member")];
    const path = `/projects/${project.id}/invitations`;
    const [first, second] = (await api.ok("GET", path)).data;
    await api.ok("DELETE", `/invitations/${first.id}`);
    await prisma().invitation.update({
      where: { id: second.id },
      data: { expiresAt: new Date(0) },
    });
    for (const token of [...tokens, "\0"])
      expect(await errorOf(await join(token, "late@example.com"))).toEqual([
        404,
        "invitation_not_found",
      ]);
    expect((await api.ok("GET", path)).data).toEqual([]);
  });

  it("that names an email is for that account alone, and does not replace its password", async () => {
    const [home, project] = [await api.project(), await api.project()];
    const [ann, bob] = [await newMember(home, "member"), await newMember(home, "member")];
    const token = await invite(project, "admin", { email: ann.email.toUpperCase() });
    expect(await errorOf(await join(token, "else@example.com"))).toEqual([403, "wrong_email"]);
    await expect(acceptInvitation(bob.actor, token)).rejects.toMatchObject({ code: "wrong_email" });
    expect(await errorOf(await join(token, ann.email, "another password"))).toEqual([
      409,
      "account_exists",
    ]);
    const signIn = await postAuth(api, "/sign-in/email", { email: ann.email, password: PASSWORD });
    expect(signIn.status).toBe(204);
    expect(await acceptInvitation(ann.actor, token)).toEqual({
      project_id: project.id,
      role: "admin",
    });
  });

  it("raises a member's role, but never lowers it", async () => {
    const project = await api.project();
    const { actor } = await newMember(project, "builder", { attributes: { a: 1 } });
    const lower = await invite(project, "member", { attributes: { a: 2 } });
    expect(await acceptInvitation(actor, lower)).toMatchObject({ role: "builder" });
    expect(await describeInvitation(lower)).not.toBeNull();
    await acceptInvitation(actor, await invite(project, "admin", { attributes: { b: 2 } }));
    expect(await membersOf(project)).toMatchObject([{ role: "admin", attributes: { a: 1, b: 2 } }]);
  });
});

describe("a member", () => {
  it("has the attributes that an admin sets, which reach runs and which builders cannot list", async () => {
    const project = await api.project();
    const { id, actor } = await newMember(project, "builder", { attributes: { old: true } });
    const change = { attributes: { team: "Sales" } };
    await expect(updateMember(actor, project.id, id, change)).rejects.toMatchObject({
      status: 403,
    });
    const path = `/projects/${project.id}/members/${id}`;
    await api.ok("PATCH", path, change);
    const workflow = await project.publish(line("Who", [end("{{ user.attributes }}")]));
    const body = { input: { message: "hi" }, wait: true };
    const run = await startExecution(actor, workflow.id, body, { trigger: "chat" });
    expect(run.output).toEqual(change.attributes);
    expect(await listMembers(actor, project.id)).toMatchObject([{ attributes: null }]);
    for (const attributes of [[], "a", { a: "x".repeat(20_000) }])
      expect((await api.call("PATCH", path, { attributes })).status).toBe(422);
  });

  it("may leave but not remove another, and loses the project at once", async () => {
    const project = await api.project();
    const [ann, bob] = [await newMember(project, "member"), await newMember(project, "builder")];
    await expect(removeMember(bob.actor, project.id, ann.id)).rejects.toMatchObject({
      status: 403,
    });
    await removeMember(ann.actor, project.id, ann.id);
    await api.ok("DELETE", `/projects/${project.id}/members/${bob.id}`);
    for (const { cookie } of [ann, bob])
      expect(
        (await withHeaders(api, { cookie }).call("GET", `/projects/${project.id}`)).status,
      ).toBe(404);
    const back = await api.call("PATCH", `/projects/${project.id}/members/${bob.id}`, {
      role: "admin",
    });
    expect(back.status).toBe(404);
  });

  it("who is the instance admin takes attributes, and stays an admin", async () => {
    const project = await api.project();
    const data = { id: "root", name: "Root", email: "root@example.com", instanceAdmin: true };
    await prisma().user.create({ data });
    const path = `/projects/${project.id}/members/root`;
    expect((await api.call("PATCH", path, { role: "member" })).status).toBe(409);
    expect((await api.call("DELETE", path)).status).toBe(409);
    await api.ok("PATCH", path, { attributes: { a: 1 } });
    expect(await membersOf(project)).toMatchObject([{ role: "admin", attributes: { a: 1 } }]);
    await prisma().user.delete({ where: { id: "root" } });
  });
});

describe("the audit log", () => {
  it("has each change, newest first and in pages, and no secret", async () => {
    const project = await api.project();
    const at = `/projects/${project.id}`;
    const { id, actor } = await newMember(project, "admin", { attributes: { pay: "SECRET" } });
    await updateMember(actor, project.id, id, { role: "builder", attributes: { pay: "SECRET 2" } });
    await api.ok("DELETE", `${at}/members/${id}`);
    const key = await api.ok("POST", `${at}/keys`, { name: "CI", role: "member" });
    await api.ok("DELETE", `/keys/${key.id}`);
    const origins = ["https://crm.example"];
    const credential = await api.ok("POST", `${at}/credentials`, {
      name: "crm",
      type: "bearer",
      origins,
      token: "SECRET-token",
    });
    await api.ok("PATCH", `/credentials/${credential.id}`, { token: "SECRET-token-2" });
    await api.ok("DELETE", `/credentials/${credential.id}`);
    const base_url = "https://models.example/SECRET/v1";
    const connection = await api.ok("POST", `${at}/llm-configs`, {
      name: "M",
      base_url,
      model: "m",
      api_key: "SECRET",
    });
    await api.ok("PATCH", `/llm-configs/${connection.id}`, { api_key: "SECRET-2" });
    await api.ok("DELETE", `/llm-configs/${connection.id}`);

    const first = await logOf(project, "limit=7");
    const rest = await logOf(project, `cursor=${first.next_cursor}`);
    const entries = [...first.data, ...rest.data].reverse();
    expect(entries).toMatchObject([
      { action: "invitation.created", actor: { kind: "instance" } },
      { action: "member.joined", actor: { kind: "user", id } },
      {
        action: "member.updated",
        details: { role: "builder", previous_role: "admin", attributes: ["pay"] },
      },
      { action: "member.removed" },
      { action: "key.created", subject: { id: key.id, name: "CI" } },
      { action: "key.revoked" },
      { action: "credential.created" },
      { action: "credential.updated", details: { changed: ["token"] } },
      { action: "credential.deleted" },
      { action: "connection.created", details: { origin: "https://models.example" } },
      { action: "connection.updated", details: { changed: ["api_key"] } },
      { action: "connection.deleted" },
    ]);
    expect(JSON.stringify(entries)).not.toContain("SECRET");
    expect((await logOf(project, "action=key")).data).toHaveLength(2);
  });
});
