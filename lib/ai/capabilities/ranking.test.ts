import { describe, expect, it } from "vitest";
import { eraseRunsFinishedBefore } from "@/lib/engine/records/erase";
import { prisma } from "@/lib/platform/db/client";
import { offlineProject, stepOf } from "@/test/api-client";
import { byPurpose, call, end, importOf, line, offered, superAgent, turns } from "@/test/documents";
import { startEmbeddingServer } from "@/test/embedding-server";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

const described = (name, description, more = {}) =>
  line(name, [end({ from: name })], { description, ...more });
const COMPANY = [
  described("Leave", "Days of annual leave that are left."),
  described("Laptop", "Orders a laptop.", { examples: ["My screen is cracked"] }),
  described("Parking", "停车位预订"),
  ...["a", "b", "c", "d"].map((it) =>
    described(`Invoice ${it}`, "Status of an overdue supplier invoice."),
  ),
];

async function company(documents = COMPANY, making = api.project()) {
  const project = await making;
  await api.ok("POST", `/projects/${project.id}/import`, importOf(documents));
  return project;
}

const door = (project, config = {}) =>
  project.publish(
    line("Door", [superAgent({ max_capabilities_offered: 2, memory_enabled: false, ...config })]),
  );
const search = (project, query, more = {}) =>
  api.ok("POST", `/projects/${project.id}/capabilities/search`, { query, ...more });
const first = async (project, query) => (await search(project, query)).data[0].slug;
const ranks = (list) => list.map((it) => `${it.workflow_name} ${it.rank ?? it.reason}`);
const SEARCH = "__search_capabilities";

describe("past the cap", () => {
  it("offers the best for the request, records every rank, and breaks ties by slug", async () => {
    const project = await company(COMPANY.toReversed());
    const model = await project.model(turns());
    const run = await api.run(await door(project), { message: "The screen cracked" });
    const step = stepOf(run, "agent");
    expect(model.requests[0].toolNames.slice(0, 3)).toEqual(["uc_laptop", "uc_invoice-a", SEARCH]);
    expect(ranks(step.input.capabilities_visible)).toEqual(["Laptop 1", "Invoice a 2"]);
    expect(ranks(step.input.capabilities_skipped)).toEqual([
      ...[
        "Door this workflow",
        "Invoice b 3",
        "Invoice c 4",
        "Invoice d 5",
        "Leave 6",
        "Parking 7",
      ],
    ]);
    expect(step.input.capabilities_skipped[1].reason).toBe("over capability cap");
    expect(await first(project, "我要预订停车位")).toBe("parking");
    expect(await first(project, "anual")).toBe("leave");
  });

  it("changes nothing while all fit", async () => {
    const project = await company();
    const model = await project.model(turns());
    const run = await api.run(await door(project, { max_capabilities_offered: 7 }));
    expect(model.requests[0].toolNames).not.toContain(SEARCH);
    expect(JSON.stringify(stepOf(run, "agent").input)).not.toContain("rank");
  });

  it("brings both subjects of a request, and the subject of the turn before", async () => {
    const project = await company();
    const model = await project.model(turns());
    const front = await door(project);
    await api.run(front, { message: "The status of my overdue supplier invoice and my days" });
    expect(offered(model.requests[0]).sort()).toEqual(["uc_invoice-a", "uc_leave"]);
    for (const message of ["How much annual leave is left?", "And for Sam?", "Now a laptop"]) {
      await api.run(front, { message }, { conversation_id: "one" });
    }
    expect(model.requests.slice(2).map(offered)).toEqual([
      ["uc_leave", "uc_invoice-a"],
      ["uc_laptop", "uc_leave"],
    ]);
  });

  it("lets the model find more, as pinned, and never one that is closed to it", async () => {
    const secret = described("Secret", "A laptop for the board.", {
      access: { groups: ["board"] },
    });
    const project = await company([...COMPANY, secret, described("Off", "An old laptop.")]);
    const script = turns(
      [call(SEARCH, { query: "laptop" }), call("uc_laptop"), call(SEARCH, {})],
      [call("uc_laptop"), call("uc_secret")],
    );
    const model = await project.model(async (request) => {
      const changed = { ...COMPANY[1], description: "Gone." };
      if (request.index === 0)
        await api.ok("POST", `/projects/${project.id}/import`, importOf([changed]));
      return script(request);
    });
    const run = await api.run(await door(project, { disabled_capability_ids: ["off"] }));
    expect(model.requests[2].toolResults).toEqual([
      "Found, and now among your tools, best first: uc_laptop.",
      expect.stringContaining("There is no tool"),
      expect.stringContaining("query must be text"),
      expect.stringContaining('{"from":"Laptop"}'),
      expect.stringContaining("There is no tool"),
    ]);
    const { capabilities_visible, capabilities_skipped } = stepOf(run, "agent").input;
    expect(capabilities_visible[2]).toMatchObject({
      tool_name: "uc_laptop",
      version: 1,
      rank: 5,
      found_by_search: true,
    });
    expect(ranks(capabilities_skipped)).toEqual([
      ...["Door this workflow", "Off disabled on this node", "Secret not open to this user"],
      ...["Invoice c 3", "Invoice d 4", "Leave 6", "Parking 7"],
    ]);
  });

  it("asks for approval of what was found", async () => {
    const project = await company();
    await project.model(turns([call(SEARCH, { query: "laptop" })], [call("uc_laptop")]));
    const run = await api.start(await door(project, { approval_capability_ids: ["laptop"] }));
    await api.until(run, ({ status }) => status === "waiting");
    await api.answer((await project.tasks())[0]);
    expect(await api.spans(await api.final(run), "agent", "call")).toMatchObject([
      { status: "succeeded" },
    ]);
  });

  it("serves the offline planner, which goes by examples too", async () => {
    const project = await company(COMPANY, offlineProject(api));
    const run = await api.run(await door(project), { message: "My screen is cracked" });
    expect(await api.spans(run, "agent", "call")).toMatchObject([{ name: "uc_laptop" }]);
  });
});

it("ranks by meaning with stored vectors, and by words alone while the embedder is down", async () => {
  const project = await company();
  const model = await project.model(turns());
  const front = await door(project);
  const server = await startEmbeddingServer();
  const body = { name: "Vectors", kind: "embedding", base_url: server.url, model: "m" };
  const connection = await api.ok("POST", `/projects/${project.id}/llm-configs`, body);
  expect(await first(project, "vacation")).toBe("leave");

  server.texts.length = 0;
  await api.ok(
    "POST",
    `/projects/${project.id}/import`,
    importOf([described("Parking", "Spaces.")]),
  );
  await api.run(front, { message: "computer" });
  expect(offered(model.requests[0])[0]).toBe("uc_laptop");
  expect(server.texts).toEqual(["computer", "Parking: Spaces."]);
  await api.ok("PATCH", `/llm-configs/${connection.id}`, { model: "another" });
  await search(project, "bill");
  expect(server.texts).toContain("My screen is cracked");
  expect(await prisma().capabilityVector.count({ where: { projectId: project.id } })).toBe(8);

  server.isDown = true;
  const run = await api.run(front, { message: "annual" });
  expect(offered(model.requests[1])[0]).toBe("uc_leave");
  expect(stepOf(run, "agent").warnings).toMatchObject([{ code: "embeddings_unavailable" }]);
});

it("drafts new examples with the project's model", async () => {
  const draft = ({ id }) =>
    api.call("POST", `/projects/${id}/capabilities/examples`, { document: COMPANY[1] });
  const project = await api.project();
  const examples = ["My screen is cracked", " I need a\nnew machine ", "", 7];
  const model = await project.model(
    byPurpose({ output: () => ({ text: JSON.stringify({ examples }) }) }),
  );
  expect((await draft(project)).body).toEqual({ examples: ["I need a new machine"] });
  expect(model.requests[0].body.messages[1].content).toContain("Orders a laptop.");
  expect((await draft(await offlineProject(api))).body.error.code).toBe("no_model");
});

it("prunes a roster only after the runs that refer to it", async () => {
  const project = await company();
  await project.model(turns());
  await api.run(await door(project));
  const where = { projectId: project.id };
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
  await prisma().roster.updateMany({ where, data: { usedAt: daysAgo(9) } });
  await prisma().execution.updateMany({
    where,
    data: { startedAt: daysAgo(9), finishedAt: daysAgo(2) },
  });
  await eraseRunsFinishedBefore(daysAgo(3));
  expect(await prisma().roster.count({ where })).toBe(1);
  await eraseRunsFinishedBefore(daysAgo(1));
  expect(await prisma().roster.count({ where })).toBe(0);
});
