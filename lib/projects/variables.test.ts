import { randomUUID } from "node:crypto";
import { beforeEach, describe, expect, it } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { end, line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import {
  createVariable,
  deleteVariable,
  getVariable,
  listVariables,
  loadVariables,
  setVariable,
} from "./variables";

const api = useRuntime();
let project;
let path;

beforeEach(async () => {
  project = await api.project();
  path = `/projects/${project.id}/variables`;
});

describe("variables", () => {
  it("keep any JSON value, under any name that a reference can spell", async () => {
    const values = { größe: 1.5, "a-b$": null, 2: false, constructor: { z: ["\0\ud800"], a: "" } };
    for (const [name, value] of Object.entries(values)) await api.ok("POST", path, { name, value });
    expect(await loadVariables(project.id, "all")).toEqual(values);
    expect(await loadVariables(project.id, ["größe", "absent", "\0"])).toEqual({ größe: 1.5 });
    expect(await loadVariables((await api.project()).id, "all")).toEqual({});
    const output = Object.keys(values).map((name) => [name, `{{ vars.${name} }}`]);
    const run = await project.run(line("Read", [end(Object.fromEntries(output))]));
    expect(run.output).toEqual(values);
  });

  it("are created once by POST, set by PUT whether or not they exist, and deleted", async () => {
    expect((await api.call("POST", path, { name: "b", value: 1 })).status).toBe(201);
    expect((await api.call("POST", path, { name: "b", value: 2 })).status).toBe(409);
    await api.ok("PUT", `${path}/b`, { value: 3 });
    await api.ok("PUT", `${path}/a`, { value: "new" });
    expect((await api.ok("GET", path)).data).toEqual([
      { name: "a", value: "new" },
      { name: "b", value: 3 },
    ]);
    await api.ok("DELETE", `${path}/a`);
    expect(await api.ok("GET", `${path}/b`)).toEqual({ name: "b", value: 3 });
    for (const name of ["a", "%00"]) {
      expect((await api.call("GET", `${path}/${name}`)).status).toBe(404);
      expect((await api.call("DELETE", `${path}/${name}`)).status).toBe(404);
    }
  });

  it.each([
    ["an empty name", { name: "", value: 1 }, "name"],
    ["a name with a dot", { name: "a.b", value: 1 }, "name"],
    ["a long name", { name: "n".repeat(65), value: 1 }, "name"],
    ["the name __proto__", { name: "__proto__", value: 1 }, "name"],
    ["no value", { name: "a" }, "value"],
    ["a large value", { name: "a", value: "x".repeat(32 * 1024) }, "value"],
    ["a deep value", { name: "a", value: JSON.parse("[".repeat(17) + "]".repeat(17)) }, "value"],
  ])("refuse %s", async (_, variable, field) => {
    const { status, body } = await api.call("POST", path, variable);
    expect([status, body.error.problems[0].path]).toEqual([422, field]);
  });

  it("stop at 200, which can still be changed", async () => {
    const row = (_, index) => ({ projectId: project.id, name: `v${index}`, value: "0" });
    await prisma().variable.createMany({ data: Array.from({ length: 200 }, row) });
    expect((await api.call("PUT", `${path}/more`, { value: 1 })).body.error.code).toBe(
      "limit_exceeded",
    );
    expect((await api.call("PUT", `${path}/v0`, { value: 1 })).status).toBe(200);
  });

  it.each([
    ["builder", 200],
    ["member", 403],
    [null, 404],
  ])("answer the role %s with %i", async (role, status) => {
    const id = randomUUID();
    await prisma().user.create({ data: { id, name: "User", email: `${id}@example.test` } });
    if (role) await prisma().member.create({ data: { projectId: project.id, userId: id, role } });
    const asker = [{ kind: "user", id, name: "User", instanceAdmin: false }, project.id];
    for (const attempt of [
      () => createVariable(...asker, { name: "a", value: 1 }),
      () => setVariable(...asker, "a", { value: 2 }),
      () => listVariables(...asker),
      () => getVariable(...asker, "a"),
      () => deleteVariable(...asker, "a"),
    ]) {
      expect(
        await attempt().then(
          () => 200,
          (error) => error.status,
        ),
      ).toBe(status);
    }
  });
});
