import { describe, expect, it } from "vitest";
import { statuses, stepOf } from "@/test/api-client";
import { agent, call, end, graph, http, line, set, start, superAgent } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { NEVER, startService } from "@/test/web-service";

const api = useRuntime();
const retried = (node, attempts = 3, backoff_seconds = 0) => ({
  ...node,
  retry: { attempts, backoff_seconds },
});
const REFUSAL = { status: 400, error: "Not now." };

/** A model that gives these answers to its requests, one each, and then the last for ever. */
const inOrder =
  (...answers) =>
  () =>
    answers.length > 1 ? answers.shift() : answers[0];

describe("retry", () => {
  it("doubles its wait, keeps the Idempotency-Key and records each failed try", async () => {
    const service = await startService(() => ({
      status: 503,
      body: `#${service.requests.length}`,
    }));
    const project = await api.project();
    const run = await project.run(line("Down", [retried(http("call", service.url), 3, 0.02)]));
    expect(run.error).toMatchObject({ node_id: "call", message: expect.stringContaining("#3") });
    expect(new Set(service.requests.map((it) => it.headers["idempotency-key"])).size).toBe(1);
    const error = (text) => ({ code: "http_error", message: expect.stringContaining(text) });
    expect(await api.spans(run, "call", "try")).toMatchObject([
      { name: "Try 1 of 3", status: "failed", data: { error: error("#1"), wait_seconds: 0.02 } },
      { name: "Try 2 of 3", status: "failed", data: { error: error("#2"), wait_seconds: 0.04 } },
    ]);
  });

  it("does not repeat a mistake in the workflow", async () => {
    const service = await startService();
    const project = await api.project();
    const run = await project.run(
      line("Wrong", [retried(http("call", `${service.url}/{{ vars.a.b }}`))]),
    );
    expect(run.error.code).toBe("reference_not_found");
    expect(stepOf(run, "call").spans).toEqual([]);
  });

  it("gives an agent only the turns and calls that it has left, and shows every try's children", async () => {
    const project = await api.project();
    await project.publish(line("Echo"));
    const once = { calls: [call("uc_echo")] };
    const twice = { calls: [call("uc_echo"), call("uc_echo")] };
    const model = await project.model(inOrder(once, REFUSAL, twice, { text: "Enough." }));
    const door = superAgent({ max_iterations: 2, max_capability_calls: 2 });
    const run = await project.run(line("Door", [retried(door)]));
    expect(run.output).toEqual({ response: "Enough." });
    expect(run.warnings.map(({ code }) => code)).toContain("max_iterations");
    expect(model.requests.at(-1).toolNames).toEqual([]);
    expect(run.children).toHaveLength(2);
    const spans = stepOf(run, "agent").spans.filter(({ kind }) => kind !== "memory");
    expect(spans.map(({ kind, status }) => `${kind} ${status}`)).toEqual([
      ...["model succeeded", "call succeeded", "model failed", "try failed"],
      ...["model succeeded", "call succeeded", "call refused", "model succeeded"],
    ]);
    const calls = await api.spans(run, "agent", "call");
    expect(calls.map(({ data }) => data.artifact_id)).toEqual(["agent-1", "agent.try2-2", null]);
  });

  it.each([{ max_iterations: 1 }, { max_capability_calls: 1 }])(
    "does not retry an agent that has reached %j",
    async (limit) => {
      const project = await api.project();
      await project.publish(line("Echo"));
      const model = await project.model(inOrder({ calls: [call("uc_echo")] }, REFUSAL));
      const run = await project.run(line("Door", [retried(superAgent(limit))]));
      expect(run.status).toBe("failed");
      expect(model.requests).toHaveLength(2);
    },
  );

  it("counts an agent's time from its first try, and does not retry its timeout", async () => {
    const project = await api.project();
    const model = await project.model(inOrder(REFUSAL, NEVER));
    const door = retried(superAgent({ timeout_minutes: 0.01 }), 3, 0.6);
    const run = await project.run(line("Door", [door]));
    expect(run.error.code).toBe("agent_timeout");
    expect(model.requests.length).toBeLessThan(2);
  });

  it("does not retry past a budget", async () => {
    const project = await api.project();
    await project.model(() => ({ text: "Long.", usage: { input: 50, output: 50 } }));
    const run = await project.run(
      line("Thrifty", [retried(agent())], { budget: { max_tokens: 9 } }),
    );
    expect(run.error.code).toBe("budget_exceeded");
    expect(stepOf(run, "agent").spans.map(({ kind }) => kind)).toEqual(["model"]);
  });
});

describe("the error branch", () => {
  it("gets the error in place of the run, while the step reads failed and its other edges are skipped", async () => {
    const service = await startService(() => ({ status: 404, body: "Gone" }));
    const nodes = [
      start(),
      http("call", service.url),
      set("fine"),
      set("sorry", { code: "{{ call.error.code }}", got: "{{ previous }}" }),
      end(),
    ];
    const paths = ["start > call > fine > end", "call:error > sorry > end"];
    const run = await (await api.project()).run(graph("Careful", nodes, paths));
    const error = { code: "http_error", message: expect.stringContaining("Gone") };
    expect(run).toMatchObject({ status: "succeeded", error: null });
    expect(run.output).toEqual({ code: "http_error", got: { error } });
    expect(statuses(run)).toMatchObject({ call: "failed", fine: "skipped", sorry: "succeeded" });
    expect(stepOf(run, "call")).toMatchObject({ branch: "error", error, output: { error } });
  });
});
