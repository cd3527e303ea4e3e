import { setTimeout as sleep } from "node:timers/promises";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { describe, expect, it, vi } from "vitest";
import * as nodeCall from "@/lib/ai/capabilities/node-call";
import { stepOf } from "@/test/api-client";
import { end, fields, graph, http, humanTask, line, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

describe("a run is not parked", () => {
  it("while a replayed branch is being started, which would outlive that", async () => {
    const project = await api.project();
    const nodes = [start(), humanTask("a"), humanTask("b"), end()];
    const run = await project.run(graph("Late", nodes, ["start > a > end", "start > b > end"]));
    const taskOf = async (id) => (await project.tasks()).find(({ title }) => title === id);
    const startWorkflow = DBOS.startWorkflow.bind(DBOS);
    let isStarted = false;
    const slow = vi.spyOn(DBOS, "startWorkflow").mockImplementation((body, options) => {
      if (options.workflowID !== stepOf(run, "b").id) return startWorkflow(body, options);
      return (input) =>
        sleep(300)
          .then(() => startWorkflow(body, options)(input))
          .finally(() => (isStarted = true));
    });
    await api.answer(await taskOf("a"));
    await api.until(run, ({ status }) => status === "waiting");
    slow.mockRestore();
    expect(isStarted).toBe(true);
    await api.answer(await taskOf("b"));
    expect((await api.final(run)).status).toBe("succeeded");
  });

  it("before a notice that is slow to begin has gone out", async () => {
    const [project, service] = [await api.project(), await startService()];
    const notice = start(fields({ title: "string", assignee: "string", url: "string" }));
    await project.publish(line("Tell", [notice, http("post", service.url)]));
    const { admitCall } = nodeCall;
    vi.spyOn(nodeCall, "admitCall").mockImplementationOnce((...given) =>
      sleep(300).then(() => admitCall(...given)),
    );
    const run = await project.run(line("Ask", [humanTask("ask", { notify_workflow_id: "tell" })]));
    expect(run.status).toBe("waiting");
    expect(service.requests).toHaveLength(1);
  });
});
