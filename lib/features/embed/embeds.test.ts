import { randomUUID } from "node:crypto";
import { UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { listConversations } from "@/lib/features/conversations/conversations";
import { sendMessage } from "@/lib/features/conversations/send";
import { acceptInvitation } from "@/lib/platform/access/join";
import { prisma } from "@/lib/platform/db/client";
import { ROUTES } from "@/lib/server/api/routes/areas";
import { invite, newMember, withHeaders } from "@/test/accounts";
import { Project, type Api, type Body } from "@/test/api-client";
import { agent, call, end, humanTask, line, superAgent, turns } from "@/test/documents";
import { signEmbedToken } from "@/test/embed-host";
import { member } from "@/test/member";
import { useRuntime } from "@/test/runtime";
import { framingOrigins } from "./frame";

const api = useRuntime();
const SITES = { origins: ["https://intranet.example.com"] };
const PRICES = { input_price_per_million: 100_000, output_price_per_million: 100_000 };
const WHO = line("Who", [end("{{ user.id }} {{ user.attributes.team }}")]);
const now = (): number => Math.floor(Date.now() / 1000);
const bearing = (token: string, more = {}): Api =>
  withHeaders(api, { authorization: `Bearer ${token}`, ...more });

async function embedded(document: object, given?: Project) {
  const project = given ?? (await api.project());
  const { id } = await project.publish(document);
  const path = `/workflows/${id}/embed`;
  const { secret } = await api.ok("PUT", path, SITES);
  const say = (caller: Api, more = {}) =>
    caller.call("POST", `/workflows/${id}/messages`, { message: "hi", wait: true, ...more });
  return {
    ...{ project, id, path, secret, say },
    as: async (claims: object) => bearing(await signEmbedToken(id, secret, { ...claims })),
    visitor: (address = "203.0.113.1") =>
      bearing(`visitor.${id}.${randomUUID()}`, { "x-switchboard-peer": address }),
    async answer(caller: Api): Promise<Body> {
      const { body } = await say(caller);
      return (await caller.ok("GET", `/conversations/${body.conversation_id}`)).turns[0].answer;
    },
  };
}

test("an address that a member chose stands for them only once an invitation has named it", async () => {
  const { project, as, say, answer } = await embedded(line("Who", [end("{{ user.id }}")]));
  const { id, email, actor } = await newMember(project, "member");
  expect((await say(await as({ email }))).body.error.code).toBe("sign_in_needed");
  await acceptInvitation(actor, await invite(project, "member", { email }));
  expect(await answer(await as({ email }))).toBe(id);
});

test("a member's email is that member with their own attributes, and anybody else is external", async () => {
  const { project, as, answer } = await embedded(WHO);
  const ann = await member(project);
  const stranger = await member(await api.project());
  await api.ok("PATCH", `/projects/${project.id}/members/${ann.id}`, {
    attributes: { team: "HR" },
  });
  const attributes = { team: "Sales" };
  expect(await answer(await as({ email: ann.email.toUpperCase(), attributes }))).toBe(
    `${ann.id} HR`,
  );
  expect(await answer(await as({ email: stranger.email, attributes }))).toBe(
    `${stranger.email} Sales`,
  );
  expect(await answer(await as({ sub: "u7", attributes }))).toBe("u7 Sales");
  expect((await listConversations(ann, project.id)).data).toHaveLength(1);
  // An external id that equals a member's is still somebody else.
  const twin = await as({ sub: ann.id });
  expect((await twin.ok("GET", `/projects/${project.id}/conversations`)).data).toEqual([]);
});

test("groups are those of the member, or of the token for an external user", async () => {
  const { project, as, say } = await embedded(line("Kept", [], { access: { groups: ["hr"] } }));
  const ann = await member(project);
  const status = async (claims: object) => (await say(await as(claims))).status;
  expect(await status({ sub: "u7", groups: ["hr"] })).toBe(201);
  expect(await status({ sub: "u7" })).toBe(404);
  expect(await status({ email: ann.email, groups: ["hr"] })).toBe(404);
  await api.ok("PATCH", `/projects/${project.id}/members/${ann.id}`, { groups: ["hr"] });
  expect(await status({ email: ann.email })).toBe(201);
});

test("an admin's token reaches only what they began in this one chat", async () => {
  const { project, id, as, say } = await embedded(line("Door"));
  const other = await project.publish(line("Other", [humanTask("ask")]));
  const admin = await member(project);
  await prisma().member.updateMany({ where: { userId: admin.id }, data: { role: "admin" } });
  await prisma().user.update({ where: { id: admin.id }, data: { instanceAdmin: true } });
  const own = await sendMessage(admin, id, { message: "Private", wait: true }, "chat");
  await sendMessage(admin, other.id, { message: "hi", wait: true }, "chat");
  const [task] = await project.tasks();
  const file = await project.upload("a.txt", "a");
  const bobs = (await say(await as({ sub: "bob" }))).body;
  const chat = await as({ email: admin.email });
  const refused = await Promise.all([
    chat.call("POST", `/workflows/${other.id}/messages`, { message: "hi" }),
    say(chat, { conversation_id: own.conversation_id }),
    ...[own, bobs].flatMap(({ conversation_id, execution_id }) => [
      chat.call("GET", `/conversations/${conversation_id}`),
      chat.call("GET", `/executions/${execution_id}/events`),
      chat.call("POST", `/executions/${execution_id}/cancel`),
      chat.call("POST", `/executions/${execution_id}/feedback`, { rating: "up" }),
    ]),
    chat.answer(task),
    chat.call("GET", `/files/${file.id}`),
    chat.call("GET", `/projects/${(await api.project()).id}/chat-workflows`),
  ]);
  expect(refused.map(({ status }) => status)).toEqual(refused.map(() => 404));
  expect((await say(chat, { draft: true })).status).toBe(403);
  expect((await say(chat, { user_id: "bob" })).status).toBe(403);
  const list = async (kind: string) =>
    (await chat.ok("GET", `/projects/${project.id}/${kind}`)).data;
  expect(await list("chat-workflows")).toMatchObject([{ id }]);
  expect([await list("conversations"), await list("tasks")]).toEqual([[], []]);

  const open = [];
  for (const { id: operation, method, path, access } of ROUTES) {
    if (access === "public") continue;
    const response = await chat.send(path.replace(/\{\w+\}/g, project.id), { method });
    if (!(await response.text()).includes("only for the embedded chat")) open.push(operation);
  }
  expect(open.sort()).toEqual([
    ...["cancelExecution", "completeTask", "deleteFeedback", "downloadFile", "followExecution"],
    ...["getConversation", "getFile", "listChatWorkflows", "listConversations", "listTasks"],
    ...["sendMessage", "setFeedback", "uploadFile"],
  ]);
});

test("a user's files and approvals are theirs alone, and a visitor approves nothing", async () => {
  const project = await api.project();
  await project.model(turns([call("uc_book")]), PRICES);
  await project.publish(line("Book", [], { access: { approval: true } }));
  const { as, say, path, visitor } = await embedded(line("Door", [superAgent()]), project);
  await api.ok("PUT", path, { ...SITES, anonymous: { messages_per_hour: 5, monthly_cap: 99 } });
  const users = [await as({ sub: "u7" }), await as({ email: (await member(project)).email })];
  const bob = await as({ sub: "bob" });
  for (const user of users) {
    const theirs = new Project(user, project.id);
    const file = await theirs.upload("note.txt", "Some words.");
    expect((await say(bob, { attachments: [file.id] })).status).toBe(422);
    const { body } = await say(user, { attachments: [file.id] });
    const [task] = await theirs.tasks();
    expect((await bob.answer(task)).status).toBe(404);
    expect((await user.answer(task)).body.status).toBe("approved");
    expect((await api.final({ id: body.execution_id })).status).toBe("succeeded");
  }
  const somebody = visitor();
  await say(somebody);
  expect((await somebody.answer((await project.tasks())[0])).status).toBe(404);
});

test("a token that is wrong says why", async () => {
  const { id, secret, path, say, as } = await embedded(line("Door"));
  const sub = "u7";
  const cases: [string, string][] = [
    [await signEmbedToken(id, "another secret", { sub }), "signature"],
    [new UnsecuredJWT({ sub, aud: id, exp: now() + 60 }).encode(), "alg"],
    [await signEmbedToken(id, secret, { sub, exp: now() - 1 }), "expired"],
    [await signEmbedToken(id, secret, { sub, exp: undefined }), "exp is required"],
    [await signEmbedToken(id, secret, { sub, exp: now() + 7200 }), "an hour"],
    [await signEmbedToken("other", secret, { sub }), "aud"],
    [await signEmbedToken(id, secret, {}), "name its user"],
    [await signEmbedToken(id, secret, { sub: "anonymous:1" }), "no sub may"],
    [await signEmbedToken(id, secret, { sub, groups: "hr" }), "groups"],
    ["a.b.c", "not valid"],
  ];
  for (const [token, cause] of cases) {
    const { status, body } = await say(bearing(token));
    expect.soft([status, body.error?.message]).toEqual([401, expect.stringContaining(cause)]);
  }
  const user = await as({ sub });
  expect((await api.ok("PUT", path, SITES)).secret).toBeNull();
  expect((await say(user)).status).toBe(201);
  const replaced = await api.ok("POST", `${path}/secret`);
  expect((await say(user)).status).toBe(401);
  const renewed = bearing(await signEmbedToken(id, replaced.secret, { sub }));
  expect((await say(renewed)).status).toBe(201);
  await api.ok("DELETE", path);
  expect((await say(renewed)).status).toBe(401);
});

test("anonymous use is off until chosen, and then has a rate limit and a cap", async () => {
  const project = await api.project();
  await project.model(() => ({ text: "Done.", usage: { input: 9, output: 1 } }), PRICES);
  const { path, say, as, visitor } = await embedded(line("Door", [agent()]), project);
  expect((await say(visitor())).body.error.message).toBe("Sign in to this site to use the chat.");
  const open = { ...SITES, anonymous: { messages_per_hour: 2, monthly_cap: 3 } };
  await api.ok("PUT", path, open);
  const { body } = await say(visitor());
  expect((await visitor().call("GET", `/conversations/${body.conversation_id}`)).status).toBe(404);
  expect((await new Project(visitor(), project.id).tryUpload("a.txt", "a")).status).toBe(403);
  await say(visitor());
  expect((await say(visitor())).body.error.message).toMatch(/^Too many messages. Try again in/);
  expect((await say(visitor("203.0.113.2"))).status).toBe(201);
  expect((await say(visitor("203.0.113.3"))).body.error.message).toMatch(/^This chat has reached/);
  expect((await say(await as({ sub: "u7" }))).status).toBe(201);
  const { users } = await api.ok("GET", `/projects/${project.id}/overview`);
  expect(users).toMatchObject([{ user_kind: "anonymous", cost: 3 }, { user_id: "u7" }]);

  await project.model(() => ({ text: "" }), { name: "Unpriced" });
  expect((await say(visitor("203.0.113.4"))).body.error.message).toMatch(/their prices/);
  expect((await api.call("PUT", path, open)).body.error.message).toContain("Unpriced");
});

test("only exact origins can be listed", async () => {
  const { project, id, path } = await embedded(line("Door"));
  const bad = ["*", "https://*.a.com", "https://a.com/x", "https://a.com;b", "a.com", "data:,x"];
  for (const origin of bad)
    expect((await api.call("PUT", path, { origins: [origin] })).status, origin).toBe(422);
  await api.ok("PUT", path, { origins: ["HTTPS://A.com:443/", "https://a.com"] });
  expect(await framingOrigins(project.id, id)).toEqual(["https://a.com"]);
  expect(await framingOrigins((await api.project()).id, id)).toEqual([]);
});
