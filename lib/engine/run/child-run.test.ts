import { describe, expect, it } from "vitest";
import { stepOf } from "@/test/api-client";
import { agent, end, graph, http, humanTask, line, set, start } from "@/test/documents";
import { follow } from "@/test/events";
import { useRuntime } from "@/test/runtime";
import { gate, startService } from "@/test/web-service";
import { eraseRunsFinishedBefore } from "../records/erase";

const api = useRuntime();

describe("what a step starts", () => {
  const sub = (workflow, wait) => ({
    id: "sub",
    type: "sub_workflow",
    config: { workflow_id: workflow.id, input: { message: "hi" }, wait },
  });

  it("lists managed steps as they began, each with events of its own and its usage in the totals above", async () => {
    const project = await api.project();
    const route = ["inner", "sub", "note", "note", "__done__", "__done__"];
    await project.model(({ body }) => ({
      text: body.response_format
        ? JSON.stringify({ next_node: route.shift(), reasoning: "", task: "Go" })
        : "Fine.",
      usage: { input: 1, output: 0 },
    }));
    const team = (id, managed_nodes) => ({ id, type: "supervisor", config: { managed_nodes } });
    const asks = await project.publish(line("Asks", [agent()]));
    const nodes = [
      team("outer", ["inner"]),
      team("inner", ["note", "sub"]),
      set("note"),
      sub(asks),
    ];
    const run = await project.run(
      graph("Teams", [start(), ...nodes, end()], ["start > outer > end"]),
    );

    const nameOf = (id) => run.steps.find((step) => step.id === id)?.node_id ?? "top";
    expect(
      run.steps.map(
        (it) => `${nameOf(it.parent_step_id)}/${it.node_id} ${it.usage.total.input_tokens}`,
      ),
    ).toEqual([
      "top/start 0",
      "top/outer 7",
      "outer/inner 5",
      "inner/sub 1",
      "inner/note 0",
      "inner/note 0",
      "top/end 0",
    ]);
    expect(run.children[0].step_id).toBe(stepOf(run, "sub").id);
    const events = (await (await follow(api, run)).until()).filter(({ event }) => event === "step");
    expect(new Set(events.map(({ id }) => id)).size).toBe(run.steps.length);
    expect(events.slice(-2).map(({ data }) => data.node_id)).toEqual(["outer", "end"]);
  });

  it("cancels a detached child with its parent, and one that a finished child left going", async () => {
    const project = await api.project();
    const waits = await project.publish(line("Waits", [humanTask("ask")]));
    const leaves = await project.publish(line("Leaves", [sub(waits, false)]));
    const nodes = [{ ...sub(leaves, true), id: "waited" }, sub(waits, false), humanTask("own")];
    const run = await project.run(line("Top", nodes));
    await expect.poll(() => project.tasks()).toHaveLength(3);
    await api.ok("POST", `/executions/${run.id}/cancel`);
    const tasks = await project.tasks("status=cancelled");
    const runs = await Promise.all(tasks.map((task) => api.execution({ id: task.execution_id })));
    expect(runs.map(({ status }) => status)).toEqual(["cancelled", "cancelled", "cancelled"]);
  });

  it("leaves a detached child going when its parent fails, and prunes neither until it has ended", async () => {
    const released = gate();
    const service = await startService(() => released.opened);
    const project = await api.project();
    const slow = await project.publish(line("Slow", [http("call", service.url)]));
    const run = await project.run(line("Leaves", [sub(slow, false), end("{{ vars.nothing }}")]));
    const [child] = run.children;
    expect([run.status, child.status]).toEqual(["failed", "running"]);
    const prune = () => eraseRunsFinishedBefore(new Date(Date.now() + 1000));
    await prune();
    released.open();
    expect(await api.final(child)).toMatchObject({ status: "succeeded", trigger: "workflow" });
    await prune();
    expect((await api.call("GET", `/executions/${child.id}`)).status).toBe(404);
  });
});
