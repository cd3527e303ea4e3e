import { expect, it } from "vitest";
import { stringify } from "yaml";
import { prisma } from "@/lib/platform/db/client";
import { agent, http, line, set, subWorkflow } from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();
const calls = (name, slug) => line(name, [subWorkflow(slug, { input: { message: "hi" } })]);

function send(project, documents, options = {}) {
  const files = documents.map((it, index) => ({
    name: `${index}.yaml`,
    text: typeof it === "string" ? it : stringify(it),
  }));
  return api.call("POST", `/projects/${project.id}/import`, { files, ...options });
}

const stateOf = ({ id }) =>
  prisma().project.findUnique({
    where: { id },
    include: { workflows: { include: { versions: true }, orderBy: { slug: "asc" } } },
  });

it("creates, updates and leaves alone by slug, as its dry run said it would", async () => {
  const project = await api.project();
  const same = await project.draft(line("Same"));
  const rate = await project.publish(line("Rate", [set("rate", { rate: 62 })]));
  const documents = [line("Same"), line("Rate", [set("rate", { rate: 70 })]), line("Größe")];
  const before = await stateOf(project);

  const { body: preview } = await send(project, documents, { dry_run: true });
  expect(await stateOf(project)).toEqual(before);
  expect(preview.workflows).toMatchObject([
    { id: same.id, change: "unchanged", diff: null },
    { id: rate.id, change: "updated", diff: expect.stringMatching(/^- +rate: 62\n\+ +rate: 70$/m) },
    { id: null, slug: "grosse", change: "created" },
  ]);

  const { body: report } = await send(project, documents);
  expect(report.workflows.map((it) => it.change)).toEqual(["unchanged", "updated", "created"]);
  expect((await api.ok("GET", `/workflows/${same.id}`)).revision).toBe(1);
  expect((await api.run(rate)).output).toEqual({ rate: 62 });
  expect((await api.run(rate, undefined, { draft: true })).output).toEqual({ rate: 70 });
});

it("changes nothing with a project's own export, though its drafts link by id", async () => {
  const project = await api.project();
  await project.publish(calls("Parent", (await project.publish(line("Child"))).id));
  const before = await stateOf(project);
  const { files } = await api.ok("GET", `/projects/${project.id}/export?format=json`);
  await api.ok("POST", `/projects/${project.id}/import`, { files, publish: true });
  expect(await stateOf(project)).toEqual(before);
});

it("publishes callers with what they call in any order, each with a place of its own", async () => {
  const project = await api.project();
  const documents = [calls("A", "b"), calls("B", "c"), line("C", [set("done", { ok: true })])];
  const { body } = await send(project, documents, { publish: true, note: "From git" });
  expect((await api.run(body.workflows[0])).output).toEqual({ ok: true });
  await project.publish(line("D"));
  const { workflows } = await stateOf(project);
  const places = workflows.map((it) => it.publicationOrder);
  expect(places).toEqual([...new Set(places)].sort());
  expect(workflows[0].versions).toMatchObject([{ number: 1, note: "From git" }]);
});

it.each([
  ["a file that cannot be read", "name: B\nnodes:\n\t- id: a", {}, "malformed_document", 3],
  ["two files with one slug", "name: B\nslug: first\nnodes: []", {}, "duplicate_slug", 2],
  ["a draft with problems", line("B", [{ id: "x", type: "Agent" }]), {}, "unknown_node_type", 7],
  ["publishing a broken link", calls("B", "absent"), { publish: true }, "unknown_workflow", 9],
  ["publishing a call of itself", calls("B", "b"), { publish: true }, "cycle", 9],
])("imports nothing for %s, and names its line", async (_case, bad, options, code, lineNumber) => {
  const project = await api.project();
  const before = await stateOf(project);
  const { status, body } = await send(project, [line("First"), bad], options);
  expect(status).toBe(422);
  expect(body.error.problems).toMatchObject([{ file: "1.yaml", line: lineNumber, code }]);
  expect(await stateOf(project)).toEqual(before);
});

it("keeps none of its files when a draft is saved in the middle of it", async () => {
  const project = await api.project();
  const { id } = await project.draft(line("Edited"));
  let importing;
  await prisma().$transaction(
    async (transaction) => {
      await transaction.workflow.update({ where: { id }, data: { revision: { increment: 1 } } });
      importing = send(project, [line("First"), line("Edited", [set("more")])], { publish: true });
      const waiting = () =>
        prisma()
          .$queryRaw`SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
      await expect.poll(waiting, { timeout: 20_000 }).toHaveLength(1);
    },
    { timeout: 30_000 },
  );
  expect((await importing).body.error.code).toBe("stale_revision");
  expect((await stateOf(project)).workflows).toMatchObject([{ slug: "edited", versions: [] }]);
});

it("lists what the project still lacks, and who needs it", async () => {
  const project = await api.project();
  await api.ok("POST", `/projects/${project.id}/variables`, { name: "region", value: "eu" });
  const config = { credential: "CRM", base_url: "{{ vars.crm_url }}" };
  const { body } = await send(project, [
    line("A", [http("get", "/{{ vars.region }}", config), agent({ llm_config_id: "Main" })]),
    line("B", [http("get", "/", config), subWorkflow("absent")]),
  ]);
  expect(body.problems).toEqual([]);
  expect(body.missing).toEqual([
    { kind: "connection", name: "Main", used_by: ["a"] },
    { kind: "credential", name: "CRM", used_by: ["a", "b"] },
    { kind: "variable", name: "crm_url", used_by: ["a", "b"] },
    { kind: "workflow", name: "absent", used_by: ["b"] },
  ]);
});

it("brings new triggers in switched off, and leaves a live one on", async () => {
  const project = await api.project();
  const live = { id: "live", type: "webhook" };
  const { id } = await project.publish(line("Hooked", [], { triggers: [live] }));
  const nightly = { id: "nightly", type: "schedule", cron: "0 3 * * *", input: { message: "hi" } };
  await send(project, [line("Hooked", [], { triggers: [live, nightly] })], { publish: true });
  expect((await api.ok("GET", `/workflows/${id}/triggers`)).data).toMatchObject([
    { id: "live", enabled: true },
    { id: "nightly", enabled: false },
  ]);
});
