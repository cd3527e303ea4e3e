import { describe, expect, it } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import {
  agent,
  byPurpose,
  call,
  fields,
  http,
  line,
  set,
  start,
  subWorkflow,
  superAgent,
  turns,
} from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();
const input = { message: "hi" };
const says = (name, text, more = {}) => line(name, [set("say", { text })], more);
const textIs = (right) => ({ output: [{ left: "text", op: "eq", right }] });
const crash = { id: "crash", type: "code", config: { code: 'throw new Error("Boom.");' } };
const publish = ({ id }, body?) => api.call("POST", `/workflows/${id}/publish`, body);

async function publishAs(workflow, document) {
  await api.save(workflow, document);
  const { body } = await publish(workflow);
  return body.error?.message ?? body.warnings?.[0].message ?? "published";
}

async function doorTo(project, slug, test, args = input) {
  await project.model(byPurpose({ turn: turns([call(`uc_${slug}`, args)]) }));
  const tests = [{ name: "Asks", input, expect: { calls: [slug] }, ...test }];
  return project.draft(line("Door", [superAgent()], { tests }));
}

describe("a stub of the draft", () => {
  it("hides neither its failure nor another answer", async () => {
    const project = await api.project();
    const leave = await project.publish(says("Leave", "18"));
    await publish(await doorTo(project, "leave", { stubs: { leave: { text: "18" } } }));
    expect(await publishAs(leave, says("Leave", "WRONG"))).toContain('gives the text "WRONG"');
    expect(await publishAs(leave, line("Leave", [crash]))).toContain("Boom.");
    expect(await publishAs(leave, says("Leave", "18", { description: "Days." }))).toBe("published");
  });

  it("hides nothing behind a node or another workflow", async () => {
    const project = await api.project();
    const leaf = await project.publish(says("Leaf", "one"));
    await project.publish(line("Middle", [subWorkflow("leaf", { input })]));
    const tests = ["sub", "middle"].map((key) => ({
      name: key,
      input,
      stubs: { [key]: { text: "one" } },
      expect: textIs("one"),
    }));
    await project.publish(line("Top", [subWorkflow("middle", { input })], { tests }));
    await api.save(leaf, says("Leaf", "two"));
    expect((await publish(leaf)).body.error.report).toMatchObject({ passed: 0, failed: 2 });
  });

  it("that is of a whole Super Agent stays, and the publish says so", async () => {
    const project = await api.project();
    const leave = await project.publish(says("Leave", "18"));
    const test = { stubs: { agent: { response: "18" } }, expect: {} };
    expect((await publish(await doorTo(project, "leave", test))).body).toEqual({ version: 1 });
    expect(await publishAs(leave, line("Leave", [crash]))).toMatch(
      /"Asks" of "Door".*"agent" hides the draft/,
    );
  });

  it("stays if it is made up, but must still have the draft's fields", async () => {
    const project = await api.project();
    const leave = await project.publish(says("Leave", "18"));
    await publish(await doorTo(project, "leave", { stubs: { leave: { text: "Some days" } } }));
    expect(await publishAs(leave, says("Leave", "19"))).toContain(
      "does not give what the stub says either",
    );
    expect(await publishAs(leave, line("Leave", [set("say", { days: 19 })]))).toContain(
      "gives no text",
    );
  });

  it("stays if the draft writes, and the publish says so", async () => {
    const [project, service] = [await api.project(), await startService()];
    const post = (path) => http("post", service.url + path, { method: "POST" });
    const ticket = await project.publish(line("Ticket", [post("/a")]));
    await publish(await doorTo(project, "ticket", { stubs: { ticket: { status: 200 } } }));
    expect(await publishAs(ticket, line("Ticket", [post("/b")]))).toMatch(
      /"Asks" of "Door".*"ticket" hides the draft.*would write/,
    );
    expect(await publishAs(ticket, line("Ticket", [crash, post("/b")]))).toContain("Boom.");
    expect(service.requests).toEqual([]);
  });
});

it("says why the model's call was refused", async () => {
  const project = await api.project();
  await project.publish(line("Ticket", [start(fields({ summary: "string" }))]));
  const { message } = (await publish(await doorTo(project, "ticket", {}, {}))).body.error;
  expect(message).toMatch(/Expected a call of ticket, but .* was refused .*summary/);
});

it("names the tests that expect or stub a workflow which would go away", async () => {
  const project = await api.project();
  const [leave, other] = [
    await project.publish(says("Leave", "18")),
    await project.publish(says("Other", "")),
  ];
  await publish(await doorTo(project, "leave", { stubs: { other: {} } }));
  const named = async ({ id }, change) =>
    (await api.ok("GET", `/workflows/${id}/impact?change=${change}`)).tests.map(
      (it) => `${it.workflow_name}: ${it.test_name}`,
    );
  expect(await named(leave, "unpublish")).toEqual(["Door: Asks"]);
  expect(await named(leave, "publish")).toEqual([]);
  expect(await named(other, "unpublish")).toEqual([]);
  expect(await named(other, "delete")).toEqual(["Door: Asks"]);
  await api.save(leave, says("Leave", "18", { slug: "days" }));
  expect(await named(leave, "publish")).toEqual(["Door: Asks"]);
});

describe("an import that publishes", () => {
  const child = (field, more = {}) =>
    line(
      "Child",
      [start(fields({ [field]: "string" })), set("say", { text: `{{ input.${field} }}` })],
      more,
    );
  const parent = (field) =>
    line("Parent", [subWorkflow("child", { input: { [field]: "Oslo" } })], {
      tests: [{ name: "Oslo", input, expect: textIs("Oslo") }],
    });
  function send(project, documents, options = {}) {
    const files = documents.map((it) => ({ name: `${it.name}.json`, text: JSON.stringify(it) }));
    return api.call("POST", `/projects/${project.id}/import`, { files, publish: true, ...options });
  }

  it("has the impact and the gate of any publish, over its files together", async () => {
    const project = await api.project();
    const [top] = (await send(project, [parent("city"), child("city")])).body.workflows;
    const preview = (await send(project, [child("town")], { dry_run: true })).body;
    expect(preview.impact.breaks).toMatchObject([{ workflow_name: "Parent" }]);
    const { error } = (await send(project, [child("town")])).body;
    expect(error).toMatchObject({
      code: "tests_failed",
      report: { failed: 1 },
      impact: preview.impact,
    });
    expect((await api.run(top)).output).toEqual({ text: "Oslo" });

    expect((await send(project, [parent("town"), child("town")])).body.impact.breaks).toEqual([]);
    const [forced] = (await send(project, [child("place")], { force: true })).body.workflows;
    const [latest] = (await api.ok("GET", `/workflows/${forced.id}/versions`)).data;
    expect(latest).toMatchObject({ version: 3, failed_tests: ["parent: Oslo"] });
  });

  it("creates nothing if a new file's own test fails", async () => {
    const project = await api.project();
    const tests = [{ name: "t", input: { city: "Oslo" }, expect: textIs("Rome") }];
    expect((await send(project, [child("city", { tests })])).body.error.code).toBe("tests_failed");
    expect((await api.ok("GET", `/projects/${project.id}/workflows`)).data).toEqual([]);
  });
});

describe("a roll back", () => {
  it("is not stopped by a deleted workflow that the version had switched off", async () => {
    const project = await api.project();
    const old = await project.publish(says("Old", ""));
    const door = await project.publish(
      line("Door", [superAgent({ disabled_capability_ids: [old.id] })]),
    );
    await api.republish(door, line("Door", [superAgent()]));
    await api.ok("DELETE", `/workflows/${old.id}`);
    expect((await api.ok("GET", `/workflows/${door.id}/impact?version=1`)).blocked).toBe(false);
    expect((await publish(door, { version: 1 })).body).toEqual({ version: 1 });
  });

  it("brings back the version's slug, unless another workflow has taken it", async () => {
    const project = await api.project();
    const workflow = await project.publish(says("Rate", "62"));
    // As the first release stored it.
    await prisma().version.updateMany({ where: { workflowId: workflow.id }, data: { slug: null } });
    await api.republish(workflow, says("Rate", "62", { slug: "per-diem" }));
    const slugAt = async (version) =>
      (await publish(workflow, { version })).body.error?.message ??
      (await api.ok("GET", `/workflows/${workflow.id}`)).slug;
    expect([await slugAt(1), await slugAt(2)]).toEqual(["rate", "per-diem"]);
    await project.draft(says("Rate", "70"));
    expect(await slugAt(1)).toContain('has the slug "rate"');
  });
});

it("names the users of a credential, a connection or a variable before it deletes one", async () => {
  const project = await api.project();
  const at = `/projects/${project.id}`;
  const secret = {
    name: "CRM",
    type: "bearer",
    token: "t0ps3cret",
    origins: ["https://crm.example"],
  };
  const credential = await api.ok("POST", `${at}/credentials`, secret);
  const connection = await api.ok("POST", `${at}/llm-configs`, { name: "Main", api: "offline" });
  await api.ok("POST", `${at}/variables`, { name: "region", value: "eu" });
  const nodes = (key) => [
    http("get", "https://crm.example/{{ vars.region }}", { credential: key }),
    agent({ llm_config_id: connection.id }),
  ];
  await api.save(await project.publish(line("Live", nodes("CRM"))), line("Live"));
  await project.draft(line("New", nodes(credential.id)));
  await project.publish(says("Apart", "CRM Main region"));

  const renamed = await api.call("PATCH", `/credentials/${credential.id}`, { name: "Sales" });
  expect(renamed.body.error.message).toContain('is used by "Live".');
  for (const path of [
    `/credentials/${credential.id}`,
    `/llm-configs/${connection.id}`,
    `${at}/variables/region`,
  ]) {
    const { status, body } = await api.call("DELETE", path);
    expect([status, body.error.code]).toEqual([409, "in_use"]);
    expect(body.error.message).toContain('is used by "Live", the draft of "New".');
    expect((await api.call("DELETE", `${path}?force=true`)).status).toBe(204);
  }
});
