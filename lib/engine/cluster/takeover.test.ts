// @module-tag long
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { Api, closeModels, stepOf } from "@/test/api-client";
import { usedDataDir } from "@/test/data-directory";
import { createMigratedDatabase, createTestDatabase } from "@/test/database";
import {
  call,
  end,
  graph,
  http,
  humanTask,
  line,
  remembers,
  start,
  superAgent,
  turns,
} from "@/test/documents";
import { memoryDoor } from "@/test/memory";
import { cleanUp, startServer } from "@/test/process";
import { query } from "@/test/query";
import { closeServices, gate, NEVER, startService } from "@/test/web-service";

/** Between tests, `shared` is the one live process on the database at `url`. */
let url, shared;

beforeAll(async () => {
  ({ url } = await createMigratedDatabase());
  shared = await product({ DATABASE_URL: url });
});
afterEach(() => Promise.all([closeModels(), closeServices()]));
afterAll(cleanUp);

/** A real process, which `restart` ends with a signal and then starts again. */
async function product(variables) {
  let server = await startServer(variables);
  const api = new Api((path, init) => fetch(server.url + path, init));
  const restart = async (signal = "SIGKILL") => {
    await server.kill(signal);
    server = await startServer(variables);
  };
  return { api, restart, kill: (signal = "SIGKILL") => server.kill(signal) };
}

/** One that ends with the test. */
async function ownProduct(variables) {
  const own = await product(variables);
  onTestFinished(async () => void (await own.kill("SIGTERM")));
  return own;
}

/** Never answers the first request to each of these paths. `stuck` settles once all have come. */
async function serviceStuckAt(...paths) {
  const left = new Set(paths);
  const all = gate();
  const service = await startService(({ url }) => {
    if (!left.delete(url)) return;
    if (left.size === 0) all.open();
    return NEVER;
  });
  return { ...service, stuck: all.opened };
}

it("repeats no effect and loses no answer when two live processes take turns with a run", async () => {
  const apis = [shared.api, (await ownProduct({ DATABASE_URL: url })).api];
  const [project, service] = [await apis[0].project(), await startService()];
  const ids = ["a1", "a2", "a3", "b1", "b2", "b3"];
  const pairs = ids.flatMap((id) => [humanTask(id), http(`${id}w`, `${service.url}/${id}`)]);
  const paths = ["a", "b"].map((it) =>
    ["start", ...[1, 2, 3].flatMap((n) => [it + n, `${it}${n}w`]), "end"].join(" > "),
  );
  const run = await apis[0].start(
    await project.publish(graph("Turns", [start(), ...pairs, end()], paths)),
  );
  for (let answered = 0; answered < ids.length;)
    for (const task of await project.tasks())
      expect((await apis[++answered % 2].answer(task)).status).toBe(200);
  expect((await apis[0].final(run)).status).toBe("succeeded");
  expect(service.paths().sort()).toEqual(ids.map((id) => `/${id}`));
});

describe("after a crash", () => {
  it("leaves a waiting run alone until it is approved, and parks one whose branch was in flight", async () => {
    const { api, restart } = await ownProduct({ SWITCHBOARD_DATA_DIR: usedDataDir() });
    const service = await serviceStuckAt("/slow");
    const project = await api.project();
    const steps = [http("write", `${service.url}/write`), humanTask("a")];
    const parked = await project.run(line("Parked", steps));
    const nodes = [start(), http("slow", `${service.url}/slow`), humanTask("b"), end()];
    const busy = await api.start(
      await project.publish(graph("Busy", nodes, ["start > slow > end", "start > b > end"])),
    );
    await service.stuck;
    await api.until(busy, (run) => stepOf(run, "b")?.status === "waiting");

    await restart();

    await api.until(busy, ({ status }) => status === "waiting");
    expect(await api.execution(parked)).toEqual(parked);
    for (const task of await project.tasks()) expect((await api.answer(task)).status).toBe(200);
    for (const run of [parked, busy]) expect((await api.final(run)).status).toBe("succeeded");
    expect(service.paths()).toEqual(["/write", "/slow", "/slow"]);
  });

  it("finishes a run that was in mid-delegation, and repeats no finished call", async () => {
    const { api, restart } = shared;
    const service = await serviceStuckAt("/second");
    const project = await api.project();
    const model = await project.model(
      turns({
        calls: [call("uc_quick"), call("uc_slow")],
        reasoning: "opaque",
        usage: { input: 5, output: 2 },
      }),
    );
    const quick = await project.publish(line("Quick", [http("only", `${service.url}/quick`)]));
    await project.publish(
      line("Slow", [
        http("first", `${service.url}/first`),
        http("second", `${service.url}/second`),
      ]),
    );
    const earlier = await project.run(line("Earlier"));
    const started = await api.start(await project.publish(line("Door", [superAgent()])));
    await service.stuck;
    await api.until(started, ({ children }) =>
      children.some(({ status }) => status === "succeeded"),
    );
    await api.ok("POST", `/workflows/${quick.id}/unpublish`);

    await restart();

    const run = await api.final(started);
    expect(run).toMatchObject({ status: "succeeded", output: { response: "Done." } });
    expect(run.children.map(({ status }) => status)).toEqual(["succeeded", "succeeded"]);
    expect(service.paths().sort()).toEqual(["/first", "/quick", "/second", "/second"]);
    const keys = service.requests.map(({ headers }) => headers["idempotency-key"]);
    expect(new Set(keys).size).toBe(3);

    expect(model.requests).toHaveLength(2);
    expect(model.requests[1].toolNames).toEqual(model.requests[0].toolNames);
    expect(model.requests[1].toolResults).toEqual([
      expect.stringContaining("/quick"),
      expect.stringContaining("/second"),
    ]);
    expect(
      model.requests[1].body.messages.find(({ role }) => role === "assistant").reasoning_content,
    ).toBe("opaque");
    expect(stepOf(run, "agent").spans.map(({ kind, status }) => `${kind} ${status}`)).toEqual(
      ["memory", "model", "call", "call", "model"].map((kind) => `${kind} succeeded`),
    );

    const slow = await api.execution(
      run.children.find(({ workflow_name }) => workflow_name === "Slow"),
    );
    expect([stepOf(slow, "first").attempts, stepOf(slow, "second").attempts]).toEqual([1, 2]);
    expect(await api.execution(earlier)).toEqual(earlier);
  });

  it("finishes a memory pass that was in flight, and writes once", async () => {
    const { api, restart } = shared;
    const { door, scripts, model, settled, memory } = await memoryDoor(api);
    const asked = gate();
    scripts.memory = () => (asked.open(), NEVER);
    const run = await api.start(door, { message: "German, please." }, { user_id: "ann" });
    await asked.opened;
    scripts.memory = remembers(["preference", "German."]);

    await restart();

    expect((await settled(run)).warnings).toEqual([]);
    expect(await memory()).toMatchObject({
      entries: [{ content: "German." }],
      episodes: [{ kind: "episode" }],
    });
    expect(model.requests.map(({ purpose }) => purpose)).toEqual(["turn", "memory", "memory"]);
  });

  it.each(["SIGKILL", "SIGTERM"])(
    "gives each parallel branch its own output (%s)",
    async (signal) => {
      const { api, restart } = shared;
      const service = await serviceStuckAt("/a2", "/b2", "/c2");
      const ids = ["a1", "a2", "b1", "b2", "c1", "c2"];
      const nodes = [
        start(),
        ...ids.map((id) => http(id, `${service.url}/${id}`)),
        end(ids.map((id) => `{{ ${id}.body.path }}`)),
      ];
      const paths = ["a", "b", "c"].map((branch) => `start > ${branch}1 > ${branch}2 > end`);
      const started = await api.start(
        await (await api.project()).publish(graph("Fan", nodes, paths)),
      );
      await service.stuck;

      await restart(signal);

      expect((await api.final(started)).output).toEqual(ids.map((id) => `/${id}`));
      expect(service.paths().sort()).toEqual([
        "/a1",
        "/a2",
        "/a2",
        "/b1",
        "/b2",
        "/b2",
        "/c1",
        "/c2",
        "/c2",
      ]);
    },
  );

  it("begins a run that was stored but had not begun, and gives up on one that never gets further", async () => {
    const { api } = shared;
    const service = await startService();
    const project = await api.project();
    const models = [
      await project.run(line("Pure")),
      await project.run(line("Effect", [http("call", service.url)])),
    ];
    const copy = (id, of, takeovers) =>
      query(
        url,
        `INSERT INTO executions (id, root_id, status, executor_id, takeovers, project_id, workflow_id, workflow_name, snapshot_id, trigger, depth, context, input, deadline_at, started_at)
        SELECT '${id}', '${id}', 'running', 'gone', ${takeovers}, project_id, workflow_id, workflow_name, snapshot_id, trigger, depth, context, input, deadline_at, started_at
        FROM executions WHERE id = '${of.id}'`,
      );
    await copy("pure", models[0], 0);
    await copy("effect", models[1], 4);
    await copy("stuck", models[1], 5);

    expect((await api.final({ id: "pure" })).output).toEqual({ message: "hi" });
    expect((await api.final({ id: "effect" })).status).toBe("succeeded");
    expect((await api.final({ id: "stuck" })).error.code).toBe("recovery_exhausted");
    expect(service.requests).toHaveLength(2);
  });
});

describe("two processes on one database", () => {
  it("may both make the first start, and share one example project", async () => {
    const variables = { DATABASE_URL: (await createTestDatabase()).url };
    const [, { api }] = await Promise.all([ownProduct(variables), ownProduct(variables)]);
    expect((await api.ok("GET", "/projects")).data).toHaveLength(1);
  });

  it("leave each other's runs alone, cancel across, and take over from the dead", async () => {
    const first = shared;
    const service = await serviceStuckAt("/cancel", "/move");
    const workflow = await (
      await first.api.project()
    ).publish(line("Slow", [http("call", `${service.url}/{{ input.message }}`)]));
    const [cancelled, moved] = await Promise.all(
      ["cancel", "move"].map((message) => first.api.start(workflow, { message })),
    );
    await service.stuck;

    shared = await product({ DATABASE_URL: url });
    const { api } = shared;
    await api.ok("POST", `/executions/${cancelled.id}/cancel`);
    await service.requests.find(({ url }) => url === "/cancel").closed;
    expect(service.requests).toHaveLength(2);

    await first.kill();
    expect((await api.final(moved)).output.body).toEqual({ path: "/move" });
    expect((await api.execution(cancelled)).status).toBe("cancelled");
    expect(service.paths().sort()).toEqual(["/cancel", "/move", "/move"]);
  });

  it("finishes a run whose database connections were all cut in its middle", async () => {
    const { api } = shared;
    const service = await startService(async (request) => {
      if (request.url !== "/cut") return;
      await query(
        url,
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()",
      );
    });
    const done = gate();
    const last = await startService(done.open);
    const started = await api.start(
      await (
        await api.project()
      ).publish(line("Cut", [http("a", `${service.url}/cut`), http("b", last.url)])),
    );
    await done.opened;
    expect((await api.final(started)).status).toBe("succeeded");
    expect([service.requests.length, last.requests.length]).toEqual([1, 1]);
  });
});
