import { randomUUID } from "node:crypto";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { findMember } from "@/lib/features/channels/members";
import { prisma } from "@/lib/platform/db/client";
import { log } from "@/lib/platform/settings/log";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { settings } from "@/lib/platform/settings/settings";
import { cookieOf, invite, newMember, PASSWORD, postAuth, withHeaders } from "@/test/accounts";
import { end, line } from "@/test/documents";
import { signEmbedToken } from "@/test/embed-host";
import { cleanUp, runCommand } from "@/test/process";
import { comeBack, signOn, useSignOn, visitProvider } from "@/test/sign-on";
import { startService } from "@/test/web-service";
import { actorFromSession } from "./session";
import { createSignInLink } from "./sign-in-link";

const { api, provider } = await useSignOn();
afterAll(cleanUp);

const ADMIN = { name: "Admin", email: "admin@example.com", password: PASSWORD };

function person(claims = {}) {
  const sub = randomUUID();
  provider.people.set(sub, { name: "Ann", email: `${sub}@example.com`, ...claims });
  return sub;
}

const whoIs = ({ cookie }) => actorFromSession(new Headers({ cookie }));
const byPassword = (email, password = PASSWORD) =>
  postAuth(api, "/sign-in/email", { email, password });
const command = (...words) => runCommand(words, { DATABASE_URL: settings().databaseUrl });

async function expectRefused(attempt, error) {
  const before = await prisma().session.count();
  expect((await attempt()).error).toBe(error);
  expect(await prisma().session.count()).toBe(before);
}

it("makes no account before the instance has its admin, whose own it then opens", async () => {
  await expectRefused(() => signOn(api, person()), "not_set_up");
  const local = { host: "localhost", "x-switchboard-peer": "127.0.0.1" };
  expect((await postAuth(api, "/setup", ADMIN, local)).status).toBe(204);
  expect(await whoIs(await signOn(api, person()))).toMatchObject({ instanceAdmin: false });
  const admin = await signOn(api, person({ email: ADMIN.email }));
  expect(await whoIs(admin)).toMatchObject({ instanceAdmin: true });
  expect((await byPassword(ADMIN.email)).status).toBe(204);
});

describe("signing in", () => {
  it("makes one account, in no project, for twelve hours, and keeps none of the provider's tokens", async () => {
    const sub = person({ email: "New@Example.com" });
    const visits = [await visitProvider(api, sub), await visitProvider(api, sub)];
    const [first, second] = await Promise.all(visits.map((visit) => comeBack(api, visit)));
    const user = await whoIs(first);
    expect(user).toMatchObject({ name: "Ann", email: "new@example.com" });
    expect(await whoIs(second)).toEqual(user);
    expect((await first.api.ok("GET", "/projects")).data).toEqual([]);
    expect(await prisma().account.findMany({ where: { userId: user.id } })).toMatchObject([
      { accessToken: null, idToken: null, refreshToken: null },
    ]);
    const { createdAt, expiresAt } = await prisma().session.findFirst({
      where: { userId: user.id },
    });
    expect(Math.round((expiresAt - createdAt) / 3_600_000)).toBe(12);
  });

  it("follows a change of name and address, unless the address is another account's", async () => {
    const sub = person();
    const { id } = await whoIs(await signOn(api, sub));
    const married = { name: "Ann Lee", email: "ann.lee@example.com" };
    provider.people.set(sub, married);
    expect(await whoIs(await signOn(api, sub))).toMatchObject({ id, ...married });
    provider.people.set(sub, { email: ADMIN.email });
    await expectRefused(() => signOn(api, sub), "email_taken");
  });

  it("goes on to a page of ours, and to no other site", async () => {
    const sub = person();
    const page = "/projects/p/runs?status=failed";
    expect((await signOn(api, sub, page)).location).toBe(page);
    expect((await signOn(api, sub, `${provider.issuer}/elsewhere`)).location).toBe("/");
  });

  it("ends only in the browser that began it, and only once", async () => {
    const visit = await visitProvider(api, person());
    const other = await visitProvider(api, person());
    await expectRefused(() => comeBack(api, { ...visit, cookie: "" }), "expired");
    await expectRefused(() => comeBack(api, { ...visit, cookie: other.cookie }), "expired");
    expect((await comeBack(api, visit)).error).toBeNull();
    await expectRefused(() => comeBack(api, visit), "failed");
  });
});

describe("an email address", () => {
  it("that is not verified opens no account and makes none", async () => {
    const ann = await newMember(await api.project(), "admin");
    const users = await prisma().user.count();
    for (const claims of [
      { email: ann.email, email_verified: false },
      { email: ann.email, email_verified: "false" },
      { email: ann.email, email_verified: undefined },
      { email: "\u212Aim@example.com" },
      { email_verified: false },
      { email: undefined },
    ])
      await expectRefused(() => signOn(api, person(claims)), "email_unverified");
    expect(await prisma().user.count()).toBe(users);
    expect(await whoIs(ann)).toMatchObject({ id: ann.id });
    const entra = person({ email_verified: undefined, xms_edov: true });
    expect((await signOn(api, entra)).error).toBeNull();
  });

  it("that is verified opens its account, and shuts out whoever had only claimed it", async () => {
    const claimant = await newMember(await api.project(), "member");
    const owner = await signOn(api, person({ email: claimant.email }));
    expect(await whoIs(owner)).toMatchObject({ id: claimant.id });
    expect(await whoIs(claimant)).toBeNull();
    expect((await byPassword(claimant.email)).status).toBe(401);
  });

  it("that passes to another subject opens nothing, until the command line unties the account", async () => {
    const email = "handed.on@example.com";
    const { id } = await whoIs(await signOn(api, person({ email })));
    const successor = person({ email });
    await expectRefused(() => signOn(api, successor), "email_taken");
    const { stdout } = await command("reset-password", email);
    expect((await byPassword(email, stdout.trim())).status).toBe(204);
    expect(await whoIs(await signOn(api, successor))).toMatchObject({ id });
  });
});

it("Slack and an embedded chat know an address that the provider vouched for within 30 days, or that an invitation named", async () => {
  const project = await api.project();
  const { id } = await project.publish(line("Door", [end("Hello")]));
  const { secret } = await api.ok("PUT", `/workflows/${id}/embed`, { origins: [provider.issuer] });
  async function isKnown(email) {
    const authorization = `Bearer ${await signEmbedToken(id, secret, { email })}`;
    const path = `/projects/${project.id}/conversations`;
    const { body } = await api.call("GET", path, undefined, { authorization });
    const inSlack = await findMember(project.id, { email });
    expect(body.error?.code).toBe(inSlack ? undefined : "sign_in_needed");
    return inSlack !== undefined;
  }
  const { email } = await newMember(project, "member");
  expect(await isKnown(email)).toBe(false);
  const sub = person({ email });
  await signOn(api, sub);
  expect(await isKnown(email)).toBe(true);
  const updatedAt = new Date(Date.now() - 31 * 86_400_000);
  await prisma().account.updateMany({ where: { user: { email } }, data: { updatedAt } });
  expect(await isKnown(email)).toBe(false);
  await signOn(api, sub);
  expect(await isKnown(email)).toBe(true);

  const guest = { name: "Guest", email: "guest@example.org", password: PASSWORD };
  const token = await invite(project, "member", { email: guest.email });
  await postAuth(api, "/join", { token, ...guest });
  expect(await isKnown(guest.email)).toBe(true);
});

describe("a provider", () => {
  it("that is down is named in the log, and is used again as soon as it is back", async () => {
    const warn = vi.spyOn(log(), "warn");
    const sub = person();
    provider.isDown = true;
    await expectRefused(() => signOn(api, sub), "provider_down");
    expect(warn.mock.lastCall[0]).toContain(`${provider.issuer}/.well-known/openid-configuration`);
    expect((await byPassword(ADMIN.email)).status).toBe(204);
    provider.isDown = false;
    const visit = await visitProvider(api, sub);
    provider.isDown = true;
    await expectRefused(() => comeBack(api, visit), "failed");
    provider.isDown = false;
    expect((await signOn(api, sub)).error).toBeNull();
  });

  const DISCOVERY = "/.well-known/openid-configuration";
  const unsigned = (token) => token.replace(/[^.]+$/, "AAAA");
  it.each([
    ["another issuer", DISCOVERY, (body) => (body.issuer += "/other"), "provider_down"],
    ["a wrong signature", "/token", (body) => (body.id_token = unsigned(body.id_token)), "failed"],
    ["no ID token", "/token", (body) => delete body.id_token, "failed"],
    ["user info of somebody else", "/me", (body) => (body.sub = "other"), "failed"],
    ["no groups", "/me", (body) => (body._claim_names = { groups: "src1" }), "groups_withheld"],
  ])("that sends %s signs nobody in", async (_name, path, spoil, error) => {
    provider.spoil = (at, body) => void (at === path && spoil(body));
    await expectRefused(() => signOn(api, person()), error);
  });

  it("that sends the ID token of an earlier sign-in signs nobody in", async () => {
    const sub = person();
    let first;
    provider.spoil = (path, body) =>
      void (path === "/token" && (body.id_token = first ??= body.id_token));
    expect((await signOn(api, sub)).error).toBeNull();
    await expectRefused(() => signOn(api, sub), "failed");
  });

  it("cannot send the server to another private address", async () => {
    const inner = await startService();
    provider.spoil = (path, body) => void (path === DISCOVERY && (body.jwks_uri = inner.url));
    await expectRefused(() => signOn(api, person()), "provider_down");
    expect(inner.requests).toEqual([]);
  });
});

describe("with passwords off", () => {
  function switchOff() {
    settings().passwords = false;
    onTestFinished(() => void (settings().passwords = true));
  }

  it("every route that takes or gives a password is closed", async () => {
    const project = await api.project();
    const ann = await newMember(project, "member");
    const token = await invite(project, "member");
    switchOff();
    for (const [path, body] of Object.entries({
      "/sign-in/email": { email: ann.email, password: PASSWORD },
      "/join": { token, name: "Bo", email: "bo@example.com", password: PASSWORD },
      "/change-password": { current_password: PASSWORD, new_password: PASSWORD },
      "/request-password-reset": { email: ann.email },
      "/reset-password": { token, password: PASSWORD },
    })) {
      const reply = await postAuth(api, path, body, { cookie: ann.cookie });
      expect([reply.status, (await reply.json()).error.code], path).toEqual([403, "passwords_off"]);
    }
    expect((await signOn(api, person())).error).toBeNull();
  });

  it("a link from the command line signs the admin in once, while the provider is down", async () => {
    switchOff();
    provider.isDown = true;
    const token = (await command("sign-in-link")).stdout.trim().split("/").at(-1);
    const replies = await Promise.all([1, 2].map(() => postAuth(api, "/sign-in/link", { token })));
    expect(replies.map(({ status }) => status).sort()).toEqual([204, 403]);
    const cookie = cookieOf(replies.find(({ ok }) => ok));
    expect((await withHeaders(api, { cookie }).call("GET", "/projects")).status).toBe(200);
    const admin = await whoIs({ cookie });
    expect(admin.email).toBe(ADMIN.email);

    const late = (await createSignInLink(admin.id)).split("/").at(-1);
    await prisma().verification.updateMany({ data: { expiresAt: new Date(0) } });
    expect((await postAuth(api, "/sign-in/link", { token: late })).status).toBe(403);
  });
});

it.each([
  [{ SWITCHBOARD_PASSWORDS: "off" }, "nobody could sign in"],
  [{ ...provider.variables, SWITCHBOARD_OIDC_CLIENT_SECRET: "" }, "OIDC_CLIENT_SECRET too"],
  [{ ...provider.variables, SWITCHBOARD_OIDC_ISSUER: "http://login.example" }, "an https address"],
])("settings that cannot work stop the start: %#", (variables, message) => {
  expect(() => readSettings(variables)).toThrow(message);
});
