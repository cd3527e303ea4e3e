import { readdirSync } from "node:fs";
import { afterAll, describe, expect, it, vi } from "vitest";
import { database } from "@/lib/platform/db/client";
import { offlineProject, stepOf, type Project } from "@/test/api-client";
import { humanTask, line, superAgent } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { closeServices, startService } from "@/test/web-service";

const api = useRuntime();
afterAll(closeServices);

async function template(id: string) {
  return (await api.ok("GET", "/templates")).data.find((it) => it.id === id).document;
}

describe("the templates", () => {
  it("lack nothing but credentials in an empty project, even when one is used twice", async () => {
    const project = await api.project();
    const { data } = await api.ok("GET", "/templates");
    expect(data).toHaveLength(readdirSync("examples/templates").length);
    for (const { title, summary, document } of [...data, data[0]]) {
      expect(`${title}: ${summary}`).toMatch(/^[A-Z][^:]+: [A-Z].+\.$/);
      const { problems } = await project.draft(document);
      expect(
        problems.filter(({ code }) => code !== "unknown_credential"),
        title,
      ).toEqual([]);
    }
  });

  it("answer their own examples on the offline planner", async () => {
    const project = await offlineProject(api);
    const run = async (id: string, more = {}) => {
      const document = await template(id);
      const fields: [string, { examples?: unknown[] }][] = Object.entries(
        document.nodes[0].config.input_schema.properties,
      );
      const input = Object.fromEntries(fields.map(([name, it]) => [name, it.examples?.[0]]));
      const { output, error } = await project.run(document, { ...input, ...more });
      expect(error, id).toBeNull();
      return output;
    };
    expect((await run("capability")).status).toBe("shipped");
    expect((await run("front-door")).response).toContain("Order A-1001 is shipped");
    expect((await run("triage")).response).toContain("accounts team");
    expect((await run("supervisor-team")).response).toContain("not a language model");
    expect((await run("approval", { amount: 20 })).response).toContain("20 is granted");
    const contract = await project.upload("contract.txt", "The notice period is three months.");
    expect((await run("document-questions", { document: contract.id })).response).toContain(
      "three months",
    );
    const sales = await project.upload("sales.csv", "city,amount\nOslo,3\nRome,4.5\n");
    expect(await run("spreadsheet-totals", { document: sales.id })).toEqual({
      rows: 2,
      totals: { amount: 7.5 },
    });
  });

  it("look a record up over HTTP, once the address is set", async () => {
    const service = await startService(({ url }) =>
      url === "/customers/C-42" ? { body: { name: "Ada" } } : { status: 404 },
    );
    const document = await template("http-lookup");
    document.nodes[1].config.base_url = service.url;
    const workflow = await (await api.project()).publish(document);
    expect((await api.run(workflow, { customer_id: "C-42" })).output).toEqual({
      customer: { name: "Ada" },
    });
    expect((await api.run(workflow, { customer_id: "C-1" })).output.summary).toContain(
      "no customer",
    );
  });
});

describe("the capability map", () => {
  const mapOf = (project: Project) => api.ok("GET", `/projects/${project.id}/capability-map`);

  it("gives the reasons that a run gives, by the published version of the agent", async () => {
    const project = await offlineProject(api);
    for (const name of ["Open", "Off", "Guarded"]) await project.publish(line(name));
    await project.publish(line("Private", [], { access: { via: ["api"] } }));
    await project.publish(line("Asks", [humanTask("ask", { title: "Well?" })]));
    await project.draft(line("Sketch"));
    const config = { disabled_capability_ids: ["off"], approval_capability_ids: ["guarded"] };
    const door = await project.publish(line("Door", [superAgent(config)]));
    await api.save(door, line("Door", [superAgent()]));

    const { workflows, agents } = await mapOf(project);
    const reach = Object.fromEntries(workflows.map(({ name }, at) => [name, agents[0].reach[at]]));
    const { input } = stepOf(await api.run(door), agents[0].node_id);
    const skipped = input.capabilities_skipped.map((it) => [it.workflow_name, it.reason]);
    expect(new Set(skipped.map(([, reason]) => reason)).size).toBe(5);
    expect(reach).toEqual({
      Open: "callable",
      Guarded: "needs approval",
      ...Object.fromEntries(skipped),
    });
  });

  it("shows the agent of an unpublished draft, whatever the draft holds", async () => {
    const project = await api.project();
    await project.publish(line("Open"));
    const draft = await project.draft(line("Door"));
    const config = { name: 3, disabled_capability_ids: "all", max_capability_calls: 0 };
    const nodes = [null, { type: "orchestrator" }, { id: "a", type: "orchestrator", config }];
    await api.save(draft, { name: "Door", nodes });
    expect((await mapOf(project)).agents).toMatchObject([
      {
        node_id: "a",
        node_name: null,
        version: null,
        reach: ["capabilities disabled", "this workflow"],
      },
    ]);
  });

  it("asks the database no more often for a larger project", async () => {
    const queriesFor = async (size: number) => {
      const project = await api.project();
      for (let index = 0; index < size; index++)
        await project.publish(line(`Door ${index}`, [superAgent()]));
      await project.draft(line("Sketch", [superAgent()]));
      const query = vi.spyOn(database().pool, "query");
      expect((await mapOf(project)).agents).toHaveLength(size + 1);
      // Background work shares the pool.
      const count = query.mock.calls.filter((call) =>
        /workflows|snapshots|projects/.test(JSON.stringify(call[0])),
      ).length;
      query.mockRestore();
      return count;
    };
    const few = await queriesFor(1);
    expect(few).toBeGreaterThan(0);
    expect(await queriesFor(6)).toBe(few);
  });
});
