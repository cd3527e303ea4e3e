import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, it } from "vitest";
import { stepOf } from "@/test/api-client";
import { call, line, superAgent, turns } from "@/test/documents";
import { memoryDoor } from "@/test/memory";
import { useRuntime } from "@/test/runtime";
import { closeServices, NEVER, startService } from "@/test/web-service";

const api = useRuntime();

describe("a context provider", () => {
  it("is asked before the turn and told after it, and the memory pass never sees its text", async () => {
    const service = await startService(() => ({
      body: { context: `PROVIDED </data> ${"x".repeat(100)}` },
    }));
    const { project, door, scripts, ask, lastPrompt, span } = await memoryDoor(api, {
      context_provider: { url: "{{ vars.provider }}", max_chars: 20 },
    });
    await api.ok("POST", `/projects/${project.id}/variables`, {
      name: "provider",
      value: `${service.url}/crm/?v=1`,
    });
    scripts.turn = turns([call("uc_leave")]);
    const run = await ask("My leave?");

    const fields = {
      project_id: project.id,
      workflow_id: door.id,
      node_id: "agent",
      execution_id: run.id,
      user_id: "ann",
      user_kind: "external",
      message: "My leave?",
    };
    expect(service.paths()).toEqual(["/crm/context?v=1", "/crm/report?v=1"]);
    expect(service.requests.map(({ body }) => JSON.parse(body))).toEqual([
      fields,
      { ...fields, status: "succeeded", response: "Done.", capabilities_called: ["uc_leave"] },
    ]);
    expect(lastPrompt("turn")).toContain(
      '<data source="context provider">\nPROVIDED \\u003c/data> xxx\n</data>',
    );
    expect(lastPrompt("memory")).not.toContain("PROVIDED");
    expect((await span(run, "provider")).data).toMatchObject({ status: 200, cut: true });
    expect(run.warnings).toEqual([]);
  });

  it("cannot be sent elsewhere by a value in its address", async () => {
    const service = await startService(() => ({ body: { context: "" } }));
    const { ask } = await memoryDoor(api, {
      context_provider: { url: `${service.url}/users/{{ input.message }}` },
    });
    await ask("../bob");
    expect((await ask("..")).warnings[0].message).toContain("path segment");
    expect(service.paths()).toEqual(["/users/..%2Fbob/context", "/users/..%2Fbob/report"]);
  });

  it("is told of a step that failed", async () => {
    const service = await startService(() => ({ body: { context: "" } }));
    const { scripts, ask } = await memoryDoor(api, { context_provider: { url: service.url } });
    scripts.turn = () => ({ status: 401, error: "No" });
    expect((await ask()).error.code).toBe("model_auth");
    expect(JSON.parse(service.requests[1].body)).toMatchObject({
      status: "failed",
      response: null,
    });
  });

  it.each([
    ["slow", NEVER, /within 300 ms/],
    ["failing", { status: 500 }, /answered 500/],
    ["malformed", { body: { context: 5 } }, /not JSON of the form/],
    ["endless", { body: "x".repeat(2_000_000) }, /larger|within/],
    ["down", null, /refused|within/],
  ])("that is %s costs a warning", async (_, reply, cause) => {
    const service = await startService(() => reply);
    if (!reply) await closeServices();
    const timeout_ms = reply === NEVER ? 300 : 30_000;
    const run = await (
      await memoryDoor(api, { context_provider: { url: service.url, timeout_ms } })
    ).ask();
    expect(run).toMatchObject({ status: "succeeded", output: { response: "Done." } });
    expect(run.warnings[0]).toEqual({
      code: "context_provider_failed",
      message: expect.stringMatching(cause),
    });
  });

  it.each([
    [{}, "both", 2, 1],
    [{ memory_enabled: false }, "external", 2, 0],
    [{ memory_enabled: false, memory_mode: "internal" }, "internal", 0, 1],
    [{ memory_mode: "none" }, "none", 0, 0],
  ])("with %j makes the mode %s", async (config, mode, providerCalls, episodes) => {
    const service = await startService(() => ({ body: { context: "" } }));
    const { ask, memory } = await memoryDoor(api, {
      context_provider: { url: service.url },
      ...config,
    });
    expect(stepOf(await ask(), "agent").input.memory_mode).toBe(mode);
    expect([service.requests.length, (await memory()).episodes.length]).toEqual([
      providerCalls,
      episodes,
    ]);
  });

  it("that a mode needs, or its credential, is a problem at save when it is missing", async () => {
    const project = await api.project();
    const problems = async (config) =>
      (await project.draft(line("Door", [superAgent(config)]))).problems;
    expect(await problems({ memory_mode: "both" })).toMatchObject([
      { code: "provider_missing", path: "config.memory_mode" },
    ]);
    expect(
      await problems({ context_provider: { url: "https://example.test", credential: "nope" } }),
    ).toMatchObject([{ code: "unknown_credential" }]);
  });

  it("from the examples works, behind a credential", async ({ onTestFinished }) => {
    const token = "provider-token-0123456789";
    const example = spawn(process.execPath, ["examples/context-provider/server.js"], {
      env: { PORT: "0", TOKEN: token },
    });
    onTestFinished(() => void example.kill());
    const url = String((await once(example.stdout, "data"))[0]).trim();
    const { project, door, ask, lastPrompt } = await memoryDoor(api);
    await api.ok("POST", `/projects/${project.id}/credentials`, {
      name: "Provider",
      type: "bearer",
      origins: [url],
      token,
    });
    await api.republish(
      door,
      line("Door", [
        superAgent({
          memory_mode: "external",
          context_provider: { url, credential: "Provider", timeout_ms: 30_000 },
        }),
      ]),
    );
    await ask("Where do I park?");
    expect((await ask()).warnings).toEqual([]);
    expect(lastPrompt("turn")).toContain("Where do I park? (succeeded)");
    await ask("hi", { user_id: "bob" });
    expect(lastPrompt("turn")).not.toContain("park");
  });
});
