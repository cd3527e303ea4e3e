import { beforeEach, describe, expect, test } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import { useTestDatabase } from "@/test/database";
import { TEST_SECRET } from "@/test/keys";
import { applySignOnRules } from "@/lib/projects/sign-on";
import { handleAuthRequest, startAuth } from "./auth";
import { setupLink } from "./first-visit";
import { actorFromSession } from "./session";

const PUBLIC_URL = "https://switchboard.example";
const ACCOUNT = { name: "Admin", email: "admin@example.com", password: "a long password" };
const LOCAL = { host: "localhost:3000", "x-switchboard-peer": "127.0.0.1" };

useTestDatabase({ url: PUBLIC_URL });

beforeEach(async () => {
  await prisma().user.deleteMany();
  setSettings({ ...settings(), secret: TEST_SECRET });
  startAuth(applySignOnRules);
});

function post(path, body, headers = {}) {
  return handleAuthRequest(
    new Request(`http://localhost:3000/api/auth${path}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...LOCAL, ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    }),
  );
}

const cookieOf = (response) => response.headers.getSetCookie()[0].split(";")[0];
const actorOf = (cookie) => actorFromSession(new Headers({ cookie }));
const errorOf = async (response) => [response.status, (await response.json()).error.code];

describe("the first visit", () => {
  test("makes the instance admin and signs them in", async () => {
    const response = await post("/setup", { ...ACCOUNT, email: " Admin@Example.com " });
    expect(await actorOf(cookieOf(response))).toMatchObject({
      name: "Admin",
      email: ACCOUNT.email,
      instanceAdmin: true,
    });
    expect(JSON.stringify(await prisma().account.findMany())).not.toContain(ACCOUNT.password);
  });

  test("makes exactly one admin when several race", async () => {
    const attempts = [1, 2, 3, 4, 5].map((n) =>
      post("/setup", { ...ACCOUNT, email: `${n}@example.com` }),
    );
    const statuses = (await Promise.all(attempts)).map(({ status }) => status);
    expect(statuses.sort()).toEqual([204, 409, 409, 409, 409]);
    expect(await prisma().user.count()).toBe(1);
  });

  test.each([
    ["127.0.0.1:3000", "::ffff:127.0.0.1"],
    ["[::1]:3000", "::1"],
    ["localhost", "127.0.0.1"],
  ])("needs no link at %s from %s", async (host, peer) => {
    expect((await post("/setup", ACCOUNT, { host, "x-switchboard-peer": peer })).status).toBe(204);
  });

  test.each([
    ["from another machine", { "x-switchboard-peer": "192.0.2.7" }],
    ["from an unknown address", { "x-switchboard-peer": "" }],
    ["through a proxy", { "x-switchboard-proxied": "1" }],
    ["under another name", { host: "localhost.example" }],
  ])("needs the link %s", async (_name, headers) => {
    for (const token of [undefined, "", "é".repeat(32), "0".repeat(32)]) {
      const response = await post("/setup", { ...ACCOUNT, token }, headers);
      expect(await errorOf(response)).toEqual([403, "setup_link_needed"]);
    }
    const token = new URL(await setupLink()).searchParams.get("token");
    expect((await post("/setup", { ...ACCOUNT, token }, headers)).status).toBe(204);
    expect(await setupLink()).toBeNull();
    expect((await post("/setup", { ...ACCOUNT, token }, headers)).status).toBe(409);
  });

  test("cannot be made by another site's page", async () => {
    const response = await post("/setup", ACCOUNT, { origin: "http://localhost:8080" });
    expect(await errorOf(response)).toEqual([403, "foreign_origin"]);
    expect(await prisma().user.count()).toBe(0);
  });

  test("names each field that is wrong", async () => {
    const response = await post("/setup", { name: " ", email: "admin", password: "short" });
    const { problems } = (await response.json()).error;
    expect(problems.map(({ path }) => path)).toEqual(["name", "email", "password"]);
  });

  test("refuses a body that is malformed or huge", async () => {
    expect((await post("/setup", "{")).status).toBe(400);
    expect((await post("/setup", { ...ACCOUNT, name: "x".repeat(20_000) })).status).toBe(413);
  });

  test("is the only way to sign up", async () => {
    expect((await post("/sign-up/email", ACCOUNT)).status).toBe(404);
    expect(await prisma().user.count()).toBe(0);
  });
});

describe("a session", () => {
  let firstCookie;
  beforeEach(async () => {
    firstCookie = cookieOf(await post("/setup", ACCOUNT));
  });

  test.each([
    ["http://localhost:3000", "localhost:3000", false],
    ["http://127.0.0.1:3000", "127.0.0.1:3000", false],
    [PUBLIC_URL, "127.0.0.1:3000", true],
  ])("starts at %s, with a secure cookie only on https", async (origin, host, secure) => {
    const response = await post("/sign-in/email", ACCOUNT, { origin, host });
    expect(await actorOf(cookieOf(response))).toMatchObject({ email: ACCOUNT.email });
    expect(response.headers.get("set-cookie")).toContain("HttpOnly");
    expect(response.headers.get("set-cookie").includes("Secure")).toBe(secure);
  });

  test("is refused alike for a wrong password and an unknown email", async () => {
    for (const wrong of [{ password: "not the password" }, { email: "other@example.com" }]) {
      const response = await post("/sign-in/email", { ...ACCOUNT, ...wrong });
      expect(await errorOf(response)).toEqual([401, "wrong_credentials"]);
    }
  });

  test("ends on the server when the user signs out", async () => {
    await post("/sign-out", {}, { cookie: firstCookie, origin: "http://localhost:3000" });
    expect(await actorOf(firstCookie)).toBeNull();
  });

  test("ends when it expires", async () => {
    await prisma().session.updateMany({ data: { expiresAt: new Date(Date.now() - 1000) } });
    expect(await actorOf(firstCookie)).toBeNull();
  });

  test("has a cookie that an instance with another secret neither reads nor replaces", async () => {
    setSettings({ ...settings(), secret: `another ${TEST_SECRET}` });
    startAuth(applySignOnRules);
    const otherCookie = cookieOf(await post("/sign-in/email", ACCOUNT));
    expect(otherCookie.split("=")[0]).not.toBe(firstCookie.split("=")[0]);
    expect(await actorOf(firstCookie)).toBeNull();
  });
});
