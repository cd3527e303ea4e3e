import { describe, expect, it } from "vitest";
import { analyze } from "@/lib/core/workflow/analyze";
import { renameNodes } from "@/lib/core/workflow/rename";
import { definitions } from "@/lib/nodes/definitions";
import { prisma } from "@/lib/platform/db/client";
import { stepOf } from "@/test/api-client";
import { end, http, line, subWorkflow } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

const wait = (config: object) => ({ id: "wait", type: "wait", config });
const problemsOf = (document) => analyze(document, definitions).problems.map(({ path }) => path);
const replay = async ({ id }) =>
  api.execution(await api.ok("POST", `/executions/${id}/replay`, { wait: true }));

describe("a wait for a time", () => {
  it("parks its run, and then hands on what it was given", async () => {
    const project = await api.project();
    const run = await project.run(line("Hour", [wait({ seconds: 3600 })]));
    expect(await prisma().execution.findUnique({ where: { id: run.id } })).toMatchObject({
      status: "waiting",
      executorId: null,
    });

    const timed = await project.publish(line("Timed", [wait({ until: "{{ input.message }}" })]));
    const message = new Date(Date.now() + 300).toISOString();
    const done = await api.final(await api.start(timed, { message }));
    expect([done.output, done.finished_at >= message]).toEqual([{ message }, true]);
    for (const vague of ["2030-05-01T09:00", "2030-02-30T09:00Z", "soon"])
      expect((await api.run(timed, { message: vague })).error.code).toBe("invalid_input");
  });

  it("is skipped by a test, and sat out for an OpenAI client if it is short", async () => {
    const project = await api.project();
    const tests = [{ name: "Runs", input: { message: "hi" }, expect: { status: "succeeded" } }];
    await project.publish(line("Year", [wait({ seconds: 3e7 })], { tests }));
    const short = await project.publish(line("Short", [wait({ seconds: 0.3 }), end("Done.")]));
    const request = { model: short.slug, messages: [{ role: "user", content: "hi" }] };
    const { choices } = await api.ok(
      "POST",
      `/projects/${project.id}/openai/chat/completions`,
      request,
    );
    expect(choices[0].message.content).toBe("Done.");
  });

  it.each([{}, { seconds: 1, callback: true }, { seconds: -1 }, { until: "tomorrow" }])(
    "refuses %j",
    (config) => expect(problemsOf(line("Bad", [wait(config)]))).toHaveLength(1),
  );
});

describe("a wait for a callback", () => {
  const post = (url: string, body: string) =>
    api.send(new URL(url).pathname, {
      method: "POST",
      body,
      headers: { "content-type": "application/json" },
    });
  const job = (url: string, more = {}) =>
    line("Job", [
      http("order", url, { method: "POST", body: { to: "{{ run.callbacks.wait }}" } }),
      wait({ callback: true, ...more }),
    ]);

  it("takes the first call of its own address, which a replay gets again", async () => {
    const service = await startService();
    const run = await (await api.project()).run(job(service.url));
    const { to } = JSON.parse(service.requests[0].body);
    expect(run.status).toBe("waiting");
    expect((await post(`${to}x`, "{}")).status).toBe(404);
    expect((await post(to, "{broken")).status).toBe(400);
    expect(await (await post(to, '{"n":12345678901234567890}')).json()).toEqual({ repeat: false });
    expect(await (await post(to, "{}")).json()).toEqual({ repeat: true });

    const output = { body: { n: "12345678901234567890" } };
    expect([(await api.final(run)).output, (await replay(run)).output]).toEqual([output, output]);
    expect(service.requests).toHaveLength(1);
  });

  it("keeps a call that comes before the step begins", async () => {
    const service = await startService(
      async ({ body }) => void (await post(JSON.parse(body).to, "[1]")),
    );
    const run = await (await api.project()).run(job(service.url));
    expect(run.output).toEqual({ body: [1] });
  });

  it("fails at its timeout, and refuses a call after it", async () => {
    const service = await startService();
    const run = await (await api.project()).run(job(service.url, { timeout_seconds: 0.1 }));
    expect((await api.final(run)).error.code).toBe("callback_timeout");
    expect((await post(JSON.parse(service.requests[0].body).to, "{}")).status).toBe(409);
  });

  it("has an address that follows a rename, and that no other node has", () => {
    const renamed = renameNodes(
      job("https://example.com"),
      new Map([["wait", "done"]]),
      definitions,
    );
    expect(renamed.nodes[1].config.body).toEqual({ to: "{{ run.callbacks.done }}" });
    expect(problemsOf(line("None", [end("{{ run.callbacks.wait }}")]))).toEqual(["config.output"]);
  });
});

describe("repeat", () => {
  const until = { left: "poll.body.status", op: "eq", right: "done" };
  const poll = (url: string, repeat = {}) => ({
    ...http("poll", url, { method: "POST" }),
    retry: { attempts: 2, backoff_seconds: 0 },
    repeat: { until, every_seconds: 0.05, ...repeat },
  });

  it("asks anew until its rule holds, with tries for each attempt", async () => {
    const replies = [{ status: 500 }, { body: {} }, { status: 500 }, { body: { status: "busy" } }];
    const service = await startService(() => replies.shift() ?? { body: { status: "done" } });
    const run = await api.final(await (await api.project()).run(line("Poll", [poll(service.url)])));
    expect(run.output.body).toEqual({ status: "done" });
    expect((await replay(run)).output).toEqual(run.output);
    const keys = service.requests.map(({ headers }) => headers["idempotency-key"]);
    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 2, 4]);
  });

  it("fails after its last attempt, and runs a new child for each", async () => {
    const project = await api.project();
    const service = await startService(() => ({ body: { ready: false } }));
    const child = await project.publish(line("Ask", [http("ask", service.url)]));
    const repeat = { until: "sub.body.ready", every_seconds: 0.05, max_attempts: 3 };
    const run = await api.final(
      await project.run(
        line("Poll", [subWorkflow(child.id, { repeat, input: { message: "hi" } })]),
      ),
    );
    expect(stepOf(run, "sub").error).toMatchObject({
      code: "repeat_exhausted",
      message: expect.stringContaining("attempt 3: sub.body.ready was false"),
    });
    expect(service.requests).toHaveLength(3);
  });

  it("has a rule that is checked, and follows a rename", () => {
    const document = (left: string) =>
      line("Poll", [poll("https://example.com", { until: { ...until, left } })]);
    for (const left of ["pol.body", "poll.bdy", "end.body"])
      expect(problemsOf(document(left))).toEqual(["repeat.until.left"]);
    const { nodes } = renameNodes(document("poll.body"), new Map([["poll", "ask"]]), definitions);
    expect(nodes[1].repeat.until.left).toBe("ask.body");
  });
});
