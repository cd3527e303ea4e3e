import { describe, expect, it } from "vitest";
import { database, prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import { storeSnapshot } from "@/lib/projects/snapshots";
import { statuses, stepOf } from "@/test/api-client";
import { condition, end, fields, graph, http, line, set, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { gate, NEVER, startService } from "@/test/web-service";
import { eraseRunsFinishedBefore } from "./records/erase";

const api = useRuntime();

describe("running a graph", () => {
  it("records each step with its input and output", async () => {
    const nodes = [
      start(fields({ city: "string", "note?": "string" })),
      set("find-rate", { city: "{{ input.city }}", rate: 62, note: "{{ previous.note }}" }),
      end({
        rate: "{{ find-rate.rate }}",
        by: "{{ user.id }} {{ user.attributes.team }}",
        via: "{{ trigger.type }}",
        run: "{{ run.id }}",
      }),
    ];
    const user = { user_id: "u-1", user_attributes: { team: "IT" } };
    const run = await (await api.project()).run(line("Per-diem", nodes), { city: "Oslo" }, user);
    expect(run).toMatchObject({
      status: "succeeded",
      version: 1,
      depth: 1,
      parent_id: null,
      trigger: "api",
      user_id: "u-1",
      error: null,
    });
    expect(run.output).toEqual({ rate: 62, by: "u-1 IT", via: "api", run: run.id });
    expect(stepOf(run, "find-rate")).toMatchObject({
      type: "set",
      input: { city: "Oslo" },
      output: { city: "Oslo", rate: 62, note: null },
    });
  });

  it("runs each join once when one of two branches has a Condition whose arms meet", async () => {
    const service = await startService();
    const effects = ["other", "a", "b", "meet", "join"].map((id) =>
      http(id, `${service.url}/${id}`),
    );
    const nodes = [start(), condition("c", "input.message", "eq", "hi"), ...effects, end()];
    const paths = [
      "start > c:yes > a > meet > join > end",
      "c:else > b > meet",
      "start > other > join",
    ];
    const run = await (await api.project()).run(graph("Joins", nodes, paths));
    expect(service.paths().sort()).toEqual(["/a", "/join", "/meet", "/other"]);
    expect(statuses(run)).toMatchObject({ a: "succeeded", b: "skipped", end: "succeeded" });
    expect(stepOf(run, "c").branch).toBe("yes");
  });

  it("runs branches at the same time, and keys their outputs by node at the join", async () => {
    const both = gate();
    const service = await startService(() => {
      if (service.requests.length === 3) both.open();
      return both.opened;
    });
    const calls = ["a", "b", "c"].map((id) => http(id, `${service.url}/${id}`));
    const run = await (
      await api.project()
    ).run(
      graph(
        "Fan",
        [start(), ...calls, end()],
        calls.map(({ id }) => `start > ${id} > end`),
      ),
    );
    expect(run.output).toMatchObject({
      a: { body: { path: "/a" } },
      b: { body: { path: "/b" } },
      c: { body: { path: "/c" } },
    });
  });

  it.each(["slow", "bad"])(
    "fails with a failed step, and cancels the rest (%s first)",
    async (first) => {
      const arrived = gate();
      const service = await startService(async ({ url }) => {
        if (url === "/bad") return arrived.opened.then(() => ({ status: 500 }));
        arrived.open();
        return NEVER;
      });
      const nodes = [
        start(),
        ...["slow", "bad", "write"].map((id) => http(id, `${service.url}/${id}`)),
        end(),
      ];
      const paths = [`start > ${first}`, "start > slow > write > end", "start > bad > end"];
      const run = await (await api.project()).run(graph("Fails", nodes, paths));
      expect(run).toMatchObject({
        status: "failed",
        error: { code: "http_error", node_id: "bad" },
      });
      expect(statuses(run)).toEqual({ start: "succeeded", slow: "cancelled", bad: "failed" });
      await service.requests.find(({ url }) => url === "/slow").closed;
      expect(service.paths()).not.toContain("/write");
    },
  );

  it("says so when it reaches no End, or two", async () => {
    const project = await api.project();
    const none = graph(
      "None",
      [start(), condition("c", "input.message", "is_empty"), end()],
      ["start > c:yes > end"],
    );
    const given = (id) => condition(id, "input.message", "exists");
    const two = graph(
      "Two",
      [start(), given("a"), given("b"), end(), end(undefined, "other")],
      ["start > a:yes > end", "start > b:yes > other"],
    );
    expect((await project.run(none)).error.code).toBe("no_end_reached");
    expect((await project.run(two)).error).toMatchObject({
      code: "several_ends_reached",
      message: expect.stringContaining("end, other"),
    });
  });

  it("keeps running a version that would fail the checks of a draft", async () => {
    const project = await api.project();
    const document = line("Old", [end('{{ input.coupon ?? "none" }}')]);
    const workflow = await project.publish(line("Old"));
    expect((await api.save(workflow, document)).problems).toMatchObject([
      { code: "unknown_field" },
    ]);
    expect((await api.call("POST", `/workflows/${workflow.id}/publish`)).status).toBe(422);

    const snapshotId = await storeSnapshot(project.id, document);
    const data = { workflowId: workflow.id, number: 2, snapshotId, author: "Earlier", note: "" };
    await prisma().version.create({ data });
    await api.ok("POST", `/workflows/${workflow.id}/publish`, { version: 2 });
    expect((await api.run(workflow)).output).toBe("none");
  });

  it("keeps data that PostgreSQL or a serializer would stumble on", async () => {
    const odd = JSON.parse(
      '{"z":"\\u0000","__proto__":{"constructor":1},"half":"\\ud83d","a":"\\\\\\"{}"}',
    );
    const service = await startService(({ body }) => ({ body }));
    const nodes = [
      start({}),
      http("echo", service.url, { method: "POST", body: "{{ input }}" }),
      end("{{ echo.body }}"),
    ];
    const run = await (await api.project()).run(line("Odd\0", nodes), odd);
    expect(JSON.stringify(run.output)).toBe(JSON.stringify(odd));
  });

  it("fails a step whose output doubles past the limit", async () => {
    const doubling = Array.from({ length: 60 }, (_, index) =>
      set(`s${index}`, { a: "{{ previous }}", b: "{{ previous }}" }),
    );
    const run = await (
      await api.project()
    ).run(line("Doubles", doubling), { message: "x".repeat(100_000) });
    expect(run.error).toMatchObject({ code: "limit_exceeded", node_id: "s6" });
  });

  it("fails a run that copies a large input into hundreds of branches", async ({
    onTestFinished,
  }) => {
    const { limits } = settings();
    settings().limits = { ...limits, payloadBytes: 200_000 };
    onTestFinished(() => void (settings().limits = limits));
    const copies = Array.from({ length: 700 }, (_, index) =>
      set(`s${index}`, { copy: "{{ input.message }}!" }),
    );
    const wide = graph(
      "Wide",
      [start(), ...copies, end("done")],
      copies.map(({ id }) => `start > ${id} > end`),
    );
    const run = await (await api.project()).run(wide, { message: "x".repeat(150_000) });
    expect(run.error).toMatchObject({
      code: "limit_exceeded",
      message: expect.stringContaining("together"),
    });
    expect(JSON.stringify(run).length).toBeLessThan(22 * 200_000 + 700 * 1000);
  });

  it("lists a run whose values are too large for one reply, and gives each step by itself", async () => {
    const message = "x".repeat(9_000_000);
    const passes = ["a", "b", "c"].map((id) => set(id, { message: "{{ previous.message }}" }));
    const run = await (
      await api.project()
    ).run(line("Large", [...passes, end("done")]), { message });
    expect(run.steps.filter((step) => step.truncated).map((step) => step.node_id)).toEqual(["c"]);
    const whole = await api.ok("GET", `/executions/${run.id}/steps/${stepOf(run, "c").id}`);
    expect(whole.output.message).toHaveLength(message.length);
  });

  it("runs a document of the largest size", async () => {
    const sets = Array.from({ length: 1998 }, (_, index) =>
      set(`s${index}`, { message: "{{ previous.message }}" }),
    );
    const run = await (await api.project()).run(line("Long", sets));
    expect(run.output).toEqual({ message: "hi" });
    expect(run.steps).toHaveLength(2000);
  });
});

describe("ending a run early", () => {
  async function startSlowThenWrite() {
    const [arrived, release] = [gate(), gate()];
    const service = await startService(() => {
      arrived.open();
      return release.opened;
    });
    const project = await api.project();
    const workflow = await project.publish(
      line("Slow", [http("slow", `${service.url}/slow`), http("write", `${service.url}/write`)]),
    );
    const run = await api.start(workflow);
    return { service, project, workflow, run, arrived: arrived.opened, release: release.open };
  }

  it("makes no write after a cancel during the slow step before it, and stays cancelled", async () => {
    const { service, workflow, run, arrived, release } = await startSlowThenWrite();
    await arrived;
    expect((await api.ok("POST", `/executions/${run.id}/cancel`)).status).toBe("cancelled");
    await service.requests[0].closed;
    release();
    // A whole run of the same workflow gives the cancelled one time to go on, if it were to.
    await api.run(workflow);
    const after = await api.execution(run);
    expect(after).toMatchObject({ status: "cancelled", error: { code: "cancelled" } });
    expect(statuses(after)).toEqual({ start: "succeeded", slow: "cancelled" });
    expect(service.paths()).toEqual(["/slow", "/slow", "/write"]);
  });

  it("leaves a finished run as it is when it is cancelled", async () => {
    const run = await (await api.project()).run(line("Quick"));
    await api.ok("POST", `/executions/${run.id}/cancel`);
    expect(await api.execution(run)).toEqual(run);
  });

  it("times out at the ceiling", async ({ onTestFinished }) => {
    settings().workflowTimeoutMinutes = 0.02;
    onTestFinished(() => void (settings().workflowTimeoutMinutes = 120));
    const { run } = await startSlowThenWrite();
    expect(await api.final(run)).toMatchObject({
      status: "timed_out",
      error: { code: "timed_out" },
    });
  });

  it("finishes on its snapshot though its workflow is republished and deleted meanwhile", async () => {
    const { workflow, run, arrived, release } = await startSlowThenWrite();
    await arrived;
    await api.republish(workflow, line("Other"));
    await api.ok("DELETE", `/workflows/${workflow.id}`);
    release();
    expect(await api.final(run)).toMatchObject({
      version: 1,
      workflow_name: "Slow",
      output: { body: { path: "/write" } },
    });
    expect((await api.ok("GET", `/executions/${run.id}/snapshot`)).document).toEqual(
      workflow.draft,
    );
  });

  it("stops and erases the runs of a project that is deleted", async () => {
    const { service, project, run, arrived } = await startSlowThenWrite();
    await arrived;
    await api.ok("DELETE", `/projects/${project.id}`);
    await service.requests[0].closed;
    expect((await api.call("GET", `/executions/${run.id}`)).status).toBe(404);
  });

  it("prunes finished runs with their checkpoints, and no others", async () => {
    const { project, run: going, arrived, release } = await startSlowThenWrite();
    await arrived;
    // A shorter reply might get no checkpoint.
    const service = await startService(() => ({ body: { text: "x".repeat(70_000) } }));
    const old = await project.run(
      graph(
        "Old",
        [start(), http("a", service.url), http("b", service.url), end()],
        ["start > a > end", "start > b > end"],
      ),
    );
    const checkpoints = async () =>
      (
        await database().pool.query(
          "SELECT FROM dbos.operation_outputs WHERE workflow_uuid = ANY($1)",
          [[old.id, stepOf(old, "b").id]],
        )
      ).rowCount;
    expect(await checkpoints()).toBe(2);
    await eraseRunsFinishedBefore(new Date(Date.parse(old.finished_at) + 1));
    expect((await api.call("GET", `/executions/${old.id}`)).status).toBe(404);
    expect(await checkpoints()).toBe(0);
    release();
    expect((await api.final(going)).status).toBe("succeeded");
  });
});
