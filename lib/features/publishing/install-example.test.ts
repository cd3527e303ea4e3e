import { describe, expect, it } from "vitest";
import { useRuntime } from "@/test/runtime";
import { installExample } from "./install-example";

const api = useRuntime();

describe("the example project", () => {
  const projects = async () => (await api.ok("GET", "/projects")).data;

  it("has no problems, and one draft", async () => {
    const [project] = await projects();
    const { data } = await api.ok("GET", `/projects/${project.id}/workflows`);
    expect(project.name).toBe("Help desk");
    expect(data.filter((it) => it.published_version === null).map(({ slug }) => slug)).toEqual([
      "parking",
    ]);
    for (const { id } of data)
      expect((await api.ok("GET", `/workflows/${id}`)).problems).toEqual([]);
  });

  it("answers each question that it suggests, and says that no language model did", async () => {
    const { input_schema } = await api.ok("GET", "/workflows/front-door/published");
    const runs = await Promise.all(
      input_schema.properties.message.examples.map((message) =>
        api.run({ id: "front-door" }, { message }),
      ),
    );
    expect(
      runs.map(({ children }) => children.map((child) => `${child.workflow_name} ${child.status}`)),
    ).toEqual([
      ["Leave balance succeeded", "Expense policy succeeded"],
      ["Search directory succeeded"],
      ["Create ticket succeeded"],
    ]);
    expect(runs[0].output.response).toMatch(
      /18 of 30 days[^]*Berlin is 62 EUR[^]*not a language model/,
    );
    expect(runs[0].offline_planner).toBe(true);
    expect(runs[1].output.response).toContain("E-1002");
  });

  it("gives the asker's own leave", async () => {
    const robin = { user_id: "robin", user_attributes: { employee_id: "E-1002" } };
    const message = "How much leave do I have left?";
    const run = await api.run({ id: "front-door" }, { message }, robin);
    expect(run.output.response).toContain("You have 4 of 28 days");
  });

  it("files a ticket each time that it is asked to", async () => {
    const message = "Create a ticket, my laptop will not start.";
    const tickets = new Set();
    for (let turn = 0; turn < 3; turn++) {
      const run = await api.run({ id: "front-door" }, { message }, { user_id: "u-1" });
      tickets.add((await api.execution(run.children[0])).output.ticket_id);
    }
    expect(tickets.size).toBe(3);
  });

  it("has tests, which it does not run at install, and which pass on the offline planner", async () => {
    const [project] = await projects();
    const runs = await api.ok("GET", `/projects/${project.id}/executions?trigger=test`);
    expect(runs.data).toEqual([]);
    const { data } = await api.ok("GET", `/projects/${project.id}/workflows`);
    const reports = await Promise.all(
      data.map(({ id, has_unpublished_changes: callers }) =>
        api.ok("POST", `/workflows/${id}/test`, { callers }),
      ),
    );
    const results = reports.flatMap((report) => report.results);
    expect(results.filter(({ passed }) => !passed)).toEqual([]);
    // The front door's three run again with the draft of Parking.
    expect(results).toHaveLength(10);
  });

  it("does not come back once it is deleted", async () => {
    await api.ok("DELETE", `/projects/${(await projects())[0].id}`);
    await installExample();
    expect(await projects()).toEqual([]);
  });
});
