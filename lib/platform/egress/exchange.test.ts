import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { instanceActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import { createCredential, updateCredential } from "@/lib/projects/credentials";
import { useTestDatabase } from "@/test/database";
import { closeServices, gate, startService } from "@/test/web-service";
import { exchange } from "./exchange";

useTestDatabase();
afterEach(closeServices);

const root = instanceActor("test");
const SECRET = "S3cret-value_0123";
const bearer = { type: "bearer", token: SECRET };
const base64 = (text) => Buffer.from(text).toString("base64");
let projectId;

beforeEach(async () => {
  projectId = (await prisma().project.create({ data: { name: "Project" } })).id;
});

const add = (service, fields) =>
  createCredential(root, projectId, { name: "Key", origins: [service.url], ...fields });

async function get({ url }, more = {}) {
  const { signal } = new AbortController();
  const request = { projectId, credential: "Key", url, method: "GET", signal, maxBytes: 1e6 };
  const reply = await exchange({ ...request, ...more });
  return { ...reply, text: Buffer.from(reply.bytes).toString() };
}

const redirect = (location, status = 302) => ({ status, headers: { location } });

describe("an exchange with a credential", () => {
  it.each([
    [bearer, "authorization", `Bearer ${SECRET}`],
    [
      { type: "header", header_name: "X-Key", value: `Token ${SECRET}` },
      "x-key",
      `Token ${SECRET}`,
    ],
    [
      { type: "basic", username: "me", password: SECRET },
      "authorization",
      `Basic ${base64(`me:${SECRET}`)}`,
    ],
    [
      { type: "basic", username: SECRET, password: "X" },
      "authorization",
      `Basic ${base64(`${SECRET}:X`)}`,
    ],
  ])(
    "sends %j in place of the caller's header, and redacts its echo",
    async (fields, name, sent) => {
      const service = await startService(({ headers }) => ({
        headers: { "x-echo": headers[name], [SECRET]: "1" },
        body: { header: headers[name], key: SECRET, other: "me X" },
      }));
      const { id } = await add(service, fields);
      const reply = await get(service, {
        credential: id,
        headers: { [name.toUpperCase()]: "own" },
      });
      expect(service.requests[0].headers[name]).toBe(sent);
      const header = expect.stringMatching(/^(\w+ )?\[redacted\]$/);
      expect(JSON.parse(reply.text)).toEqual({ header, key: "[redacted]", other: "me X" });
      expect(reply.headers).toMatchObject({ "x-echo": header, "[redacted]": "1" });
    },
  );

  it("redacts a large reply as it does a small one, and leaves a clean one as it is", async () => {
    const padding = "é%20".repeat(150_000);
    const service = await startService(({ url, headers }) => ({
      body: { padding, echo: url === "/" ? headers.authorization : null },
    }));
    await add(service, { type: "bearer", token: "a-long-secret" });
    expect(JSON.parse((await get(service)).text)).toEqual({ padding, echo: "Bearer [redacted]" });
    const clean = await get({ url: `${service.url}/clean` });
    expect(clean.text).toBe(JSON.stringify({ padding, echo: null }));
  });

  it("sends nothing to another origin, under another Host, or for another project", async () => {
    const [bound, other] = await Promise.all([startService(), startService()]);
    const { id } = await add(bound, bearer);
    await expect(get(other)).rejects.toMatchObject({ code: "credential_origin" });
    const headers = { Host: new URL(other.url).host };
    await expect(get(bound, { headers })).rejects.toMatchObject({ code: "credential_origin" });
    const stranger = { projectId: "another", credential: id };
    await expect(get(bound, stranger)).rejects.toMatchObject({ code: "unknown_credential" });
    expect([...bound.requests, ...other.requests]).toEqual([]);
  });

  it("follows a redirect with the credential at its origin, and without it elsewhere", async () => {
    const other = await startService();
    const bound = await startService(({ url }) => redirect(url === "/" ? "/next" : other.url));
    await add(bound, { type: "header", header_name: "X-Key", value: SECRET });
    await get(bound);
    const keys = [...bound.requests, ...other.requests].map(({ headers }) => headers["x-key"]);
    expect(keys).toEqual([SECRET, SECRET, undefined]);
  });

  it("stops at a redirect whose address would carry the credential elsewhere", async () => {
    const other = await startService();
    const bound = await startService(() => redirect(`${other.url}/?key=${SECRET}`));
    await add(bound, bearer);
    await expect(get(bound)).rejects.toMatchObject({ code: "credential_origin" });
    expect(other.requests).toEqual([]);
  });

  it("redacts a redirect's target where an error names it", async () => {
    const other = await startService();
    const bound = await startService(() => redirect(other.url));
    await add(bound, { type: "bearer", token: new URL(other.url).host });
    await expect(get(bound)).rejects.toThrow("redirected to http://[redacted] with");
  });
});

describe("OAuth client credentials", () => {
  const tokenOf = ({ headers }) => headers.authorization.replace("Bearer ", "");

  async function setUp({ issue = () => {}, serve = () => {} } = {}) {
    let issued = 0;
    const issuer = await startService(
      async (request) =>
        (await issue(request)) ?? {
          body: { access_token: `access-${++issued}`, expires_in: "120" },
        },
    );
    const service = await startService((request) => serve(request) ?? { body: [tokenOf(request)] });
    const client = { client_id: "my app", client_secret: SECRET, scope: "a b" };
    const fields = { type: "oauth_client_credentials", token_url: issuer.url, ...client };
    return { issuer, service, credential: await add(service, fields) };
  }

  it("shares one token among calls, redacts it, and renews it shortly before it expires", async () => {
    const { issuer, service } = await setUp();
    const replies = await Promise.all([get(service), get(service), get(service)]);
    expect(replies.map(({ text }) => text)).toEqual(Array(3).fill('["[redacted]"]'));
    expect(issuer.requests).toMatchObject([
      {
        body: "grant_type=client_credentials&scope=a+b",
        headers: { authorization: `Basic ${base64(`my%20app:${SECRET}`)}` },
      },
    ]);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 95_000 });
    onTestFinished(() => void vi.useRealTimers());
    await get(service);
    expect(service.requests.map(tokenOf)).toEqual(["access-1", "access-1", "access-1", "access-2"]);
  });

  it("fetches a token again once after a 401, and redacts the old one too", async () => {
    const serve = () => ({ status: 401, body: ["access-1", "access-2"] });
    const { service } = await setUp({ serve });
    expect(await get(service)).toMatchObject({ status: 401, text: '["[redacted]","[redacted]"]' });
    expect(service.requests.map(tokenOf)).toEqual(["access-1", "access-2"]);
  });

  it("renews once for calls that are refused together, in the way that the server takes", async () => {
    const { issuer, service } = await setUp({
      issue: ({ body }) => (body.includes(`client_secret=${SECRET}`) ? undefined : { status: 401 }),
      serve: (request) => (tokenOf(request) === "access-1" ? { status: 401 } : undefined),
    });
    const replies = await Promise.all([get(service), get(service), get(service)]);
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200]);
    expect(issuer.requests.map(({ headers }) => "authorization" in headers)).toEqual([
      true,
      false,
      false,
    ]);
  });

  it("drops the token when the credential changes", async () => {
    const { service, credential } = await setUp();
    await get(service);
    await updateCredential(root, credential.id, { scope: "c" });
    await get(service);
    expect(service.requests.map(tokenOf)).toEqual(["access-1", "access-2"]);
  });

  it("lets one caller give up while another still gets the token", async () => {
    const [asked, answer] = [gate(), gate()];
    const { issuer, service } = await setUp({ issue: () => (asked.open(), answer.opened) });
    const impatient = new AbortController();
    const first = get(service, { signal: impatient.signal });
    await asked.opened;
    impatient.abort(new Error("gave up"));
    await expect(first).rejects.toThrow("gave up");
    answer.open();
    expect((await get(service)).status).toBe(200);
    expect(issuer.requests).toHaveLength(1);
  });

  it.each([
    [
      400,
      { error: "invalid_client", error_description: `no ${SECRET}` },
      "400 (invalid_client: no [redacted]).",
    ],
    [500, { error: "x".repeat(295) + SECRET }, "x[reda)."],
    [200, { accessToken: "unknown-token" }, "200 without a usable access_token."],
    [200, { access_token: "line\nbreak" }, "200 without a usable access_token."],
    [502, "<html>", "answered 502."],
  ])("names a token endpoint's %i, and quotes no secret", async (status, body, ending) => {
    const { service } = await setUp({ issue: () => ({ status, body }) });
    const error = await get(service).catch((it) => it);
    expect([error.code, error.message.slice(-ending.length)]).toEqual(["credential_token", ending]);
    expect(service.requests).toEqual([]);
  });

  it("does not follow the token endpoint to another origin", async () => {
    const other = await startService();
    const { service } = await setUp({ issue: () => redirect(other.url, 307) });
    await expect(get(service)).rejects.toThrow("redirects to another origin");
    expect(other.requests).toEqual([]);
  });

  it("asks for tokens through the address guard", async () => {
    const { issuer, service } = await setUp();
    const before = settings();
    onTestFinished(() => setSettings(before));
    setSettings({ ...before, allowHosts: [new URL(service.url).host] });
    await expect(get(service)).rejects.toThrow("SWITCHBOARD_ALLOW_HOSTS");
    expect(issuer.requests).toEqual([]);
  });
});
