import { randomUUID } from "node:crypto";
import { beforeEach, describe, expect, it } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { loadCredential } from "@/lib/platform/egress/stored-credential";
import { useRuntime } from "@/test/runtime";
import {
  createCredential,
  deleteCredential,
  getCredential,
  listCredentials,
  updateCredential,
} from "./credentials";

const api = useRuntime();

const origins = ["https://a.test", "https://b.test"];
const bearer = { type: "bearer", token: "hidden-token" };
const header = { type: "header", header_name: "X-Key", value: "hidden-value" };
const basic = { type: "basic", username: "hidden-name", password: "hidden-word" };
const oauth = {
  type: "oauth_client_credentials",
  token_url: "https://login.test/token",
  client_id: "app",
  client_secret: "hidden-secret",
};
let projectId;

beforeEach(async () => {
  projectId = (await api.project()).id;
});

const post = (fields) =>
  api.call("POST", `/projects/${projectId}/credentials`, { name: "Key", origins, ...fields });
const create = async (fields) => (await post(fields)).body;
const put = ({ id }, fields) => api.call("PUT", `/credentials/${id}`, fields);
const stored = async ({ id }) => (await loadCredential(projectId, id)).credential;
const refusedFields = ({ body }) => body.error.problems.map(({ path }) => path);

async function user(role) {
  const id = randomUUID();
  const data = { id, name: "User", email: `${id}@example.test` };
  await prisma().user.create({ data });
  if (role) await prisma().member.create({ data: { projectId, userId: id, role } });
  return { kind: "user", ...data, instanceAdmin: false };
}

describe("a credential", () => {
  it.each([bearer, header, basic, oauth])(
    "of type $type keeps its secret, and never shows it",
    async (fields) => {
      const created = await create(fields);
      const renamed = await put(created, { name: "Other", origins: ["https://B.test/path"] });
      const shown = [
        created,
        renamed,
        await api.ok("GET", `/credentials/${created.id}`),
        await api.ok("GET", `/projects/${projectId}/credentials`),
        await prisma().credential.findMany(),
      ];
      expect(JSON.stringify(shown)).not.toContain("hidden");
      expect(await stored(created)).toMatchObject({
        ...fields,
        name: "Other",
        origins: [origins[1]],
      });
    },
  );

  it("reduces what was pasted to origins and to a bare token", async () => {
    const pasted = [
      " HTTPS://API.test:443/v1?key=1",
      "api.test",
      "http://localhost:8080/",
      "bücher.test:81",
    ];
    const created = await create({ ...bearer, token: "Bearer abcd\n", origins: pasted });
    expect(await stored(created)).toMatchObject({
      token: "abcd",
      origins: ["https://api.test", "http://localhost:8080", "https://xn--bcher-kva.test:81"],
    });
  });

  it.each([
    [{ type: "digest" }, "type"],
    [{ ...bearer, origins: [] }, "origins"],
    [{ ...bearer, origins: ["https://*.a.test"] }, "origins.0"],
    [{ ...bearer, origins: ["ftp://a.test"] }, "origins.0"],
    [{ ...bearer, origins: ["https://a.test@b.test"] }, "origins.0"],
    [{ ...bearer, token: "abc" }, "token"],
    [{ ...bearer, token: "hidden\r\nline" }, "token"],
    [{ ...bearer, password: "hidden" }, "password"],
    [{ ...header, header_name: "Accept" }, "header_name"],
    [{ ...basic, username: "a:b" }, "username"],
    [{ ...basic, username: "a", password: "b" }, "password"],
    [{ ...oauth, token_url: "login.test" }, "token_url"],
  ])("refuses %j, naming %s", async (fields, path) => {
    const reply = await post(fields);
    expect([reply.status, refusedFields(reply)]).toEqual([422, [path]]);
    expect(JSON.stringify(reply)).not.toContain("hidden");
  });

  it.each([
    [bearer, { origins: ["https://c.test"] }, ["token"]],
    [basic, { origins: ["https://c.test"], password: "" }, ["username", "password"]],
    [oauth, { token_url: "https://login.test/other" }, ["client_secret"]],
    [bearer, { type: "header", header_name: "X-Key" }, ["value"]],
  ])("%j needs its secret again for %j", async (fields, change, needed) => {
    const created = await create(fields);
    expect(refusedFields(await put(created, change))).toEqual(needed);
    expect(await stored(created)).toMatchObject({ ...fields, origins });
    const retyped = Object.fromEntries(needed.map((field) => [field, "retyped"]));
    await put(created, { ...change, ...retyped });
    expect(await stored(created)).toMatchObject({ ...change, ...retyped });
  });

  it("has a name of its own, and raises the project's revision with each change", async () => {
    const revision = async () =>
      (await prisma().project.findUnique({ where: { id: projectId } })).revision;
    const before = await revision();
    const replies = await Promise.all([post(bearer), post(bearer)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
    const second = await create({ ...bearer, name: "Second" });
    expect((await put(second, { name: "Key" })).status).toBe(409);
    await put(second, { token: "another" });
    await api.ok("DELETE", `/credentials/${second.id}`);
    expect((await put(second, {})).status).toBe(404);
    expect(await revision()).toBe(before + 4);
  });

  it("is managed by admins, listed for builders, and hidden from everyone else", async () => {
    const { id } = await create(oauth);
    const outcomes = async (role) => {
      const actor = await user(role);
      const statuses = [];
      for (const attempt of [
        () => listCredentials(actor, projectId),
        () => getCredential(actor, id),
        () => createCredential(actor, projectId, { ...bearer, name: "New", origins }),
        () => updateCredential(actor, id, {}),
        () => deleteCredential(actor, id),
      ]) {
        statuses.push(
          await attempt().then(
            () => 200,
            (error) => error.status,
          ),
        );
      }
      return statuses;
    };
    const [listed] = await listCredentials(await user("builder"), projectId);
    expect(listed).toMatchObject({ name: "Key", type: oauth.type, origins });
    expect(listed).not.toHaveProperty("token_url");
    expect(await outcomes(null)).toEqual([404, 404, 404, 404, 404]);
    expect(await outcomes("member")).toEqual([403, 403, 403, 403, 403]);
    expect(await outcomes("builder")).toEqual([200, 200, 403, 403, 403]);
    expect(await outcomes("admin")).toEqual([200, 200, 200, 200, 200]);
  });
});
