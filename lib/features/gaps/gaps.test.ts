import { describe, expect, it } from "vitest";
import { eraseRunsFinishedBefore } from "@/lib/engine/records/erase";
import { prisma } from "@/lib/platform/db/client";
import { newKey } from "@/test/accounts";
import { offlineProject } from "@/test/api-client";
import { call, end, line, subWorkflow, superAgent, turns } from "@/test/documents";
import { startEmbeddingServer } from "@/test/embedding-server";
import { newCollection } from "@/test/knowledge";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

const report = (need) => call("__report_gap", { need });
const doorWith = (config = {}, more = {}) =>
  line("Door", [superAgent({ memory_enabled: false, ...config })], more);
const described = (name, description, more = {}) =>
  line(name, [end({ response: `From ${name}.` })], { description, ...more });
const PARKING = described("Parking", "Where staff and visitors can park a car.");

/** Without a script, the offline planner answers. */
async function frontDoor({ script = undefined, config = {}, more = {} } = {}) {
  const project = script ? await api.project() : await offlineProject(api);
  if (script) await project.model(script);
  await project.publish(described("Leave balance", "Days of annual leave that are left."));
  const door = await project.publish(doorWith(config, more));
  const read = (path, client = api) => client.ok("GET", `/projects/${project.id}/${path}`);
  return {
    ...{ project, door, read },
    ask: (message, options = {}) => api.run(door, { message }, options),
    gaps: async (status = "all") => (await read(`gaps?status=${status}`)).data,
  };
}

/** Reports whatever it is asked. */
const reporting = (request) => turns([report(request.body.messages[1].content)])(request);

describe("__report_gap", () => {
  it("uses no budget, refuses an empty need and a sixth report, and counts a run once", async () => {
    const needs = [" ", "parking", "parking permit", "lunch", "bikes\0", "x".repeat(999), "gym"];
    const script = turns(needs.map(report), [call("uc_leave-balance")]);
    const { ask, gaps } = await frontDoor({ script, config: { max_capability_calls: 1 } });
    const run = await ask("Everything, please");
    expect(run).toMatchObject({ status: "succeeded", has_gap: true, children: [{}] });
    const statuses = (await api.spans(run, "agent", "gap")).map(({ status }) => status);
    expect(statuses).toEqual(["refused", ...Array(5).fill("succeeded"), "refused"]);
    const found = await gaps();
    expect(found.map(({ count }) => count)).toEqual([1, 1, 1, 1]);
    expect(found.find(({ need }) => need === "parking").questions).toHaveLength(1);
    expect(Math.max(...found.map(({ need }) => need.length))).toBeLessThanOrEqual(201);
  });

  it("stores nothing for a draft, a test or a replay, whose steps still show it", async () => {
    const tests = [
      { name: "Parks", input: { message: "Where can I park?" }, expect: { calls: [] } },
    ];
    const { door, ask, gaps, read } = await frontDoor({ more: { tests } });
    const draft = await ask("Where can I park?", { draft: true });
    expect(await api.spans(draft, "agent", "gap")).toHaveLength(1);
    expect(await gaps()).toEqual([]);
    const real = await ask("Where can I park?");
    for (const live of [false, true])
      await api.final(await api.ok("POST", `/executions/${real.id}/replay`, { live }));
    await api.ok("POST", `/workflows/${door.id}/test`, {});
    expect(await gaps()).toMatchObject([{ count: 1, questions: [{ execution_id: real.id }] }]);
    expect((await read("overview")).answers).toMatchObject({ questions: 1, answered: 0 });
  });

  it("is called by the offline planner for the part that nothing serves, and only then", async () => {
    const { project, ask, gaps } = await frontDoor();
    const handbook = await newCollection(project);
    await handbook.put("dogs.md", "# Dogs\n\nDogs are welcome on Fridays.");
    await handbook.settled();
    for (const message of ["Hello", "Good morning!", "Thanks", "Are dogs welcome?"])
      expect((await ask(message)).has_gap, message).toBe(false);
    const run = await ask("What is my leave balance? Where can I park?");
    expect(run.output.response).toMatch(/From Leave balance[^]*no workflow for “Where can I park”/);
    expect(run.output.response).not.toMatch(/Noted|gap/);
    expect(await gaps()).toMatchObject([{ need: "Where can I park" }]);
  });

  it("marks the run above a front door too", async () => {
    const { project, door, read } = await frontDoor();
    const input = { message: "Where can I park?" };
    const outer = await project.run(line("Outer", [subWorkflow(door.id, { input })]));
    expect(outer.has_gap).toBe(true);
    expect((await read("executions?gap=true&children=true")).data).toHaveLength(2);
    expect((await read(`gaps?execution_id=${outer.id}`)).data).toHaveLength(1);
  });
});

describe("a gap", () => {
  it("gathers like questions, closes with a publish, and opens with an unpublish", async () => {
    const { project, ask, gaps, read } = await frontDoor();
    await ask("Order me a pizza");
    const questions = ["Where can I park my car?", "Is there parking for visitors?"];
    for (const message of questions) await ask(message, { user_id: message });
    const [{ id }] = await gaps();
    await ask("How do I get a parking permit?", { user_id: "third" });
    const answered = await ask("What is my leave balance?");
    expect(await gaps("open")).toMatchObject([
      { id, count: 3, users: 3, workflow: null, questions: [{ user_name: "third" }, {}, {}] },
      { count: 1, need: "Order me a pizza" },
    ]);
    expect((await read("overview")).answers).toMatchObject({
      questions: 5,
      answered: 1,
      with_gap: 4,
    });
    expect((await read("executions?gap=false")).data).toMatchObject([{ id: answered.id }]);

    const parking = await project.draft(PARKING);
    expect((await gaps("open"))[0].workflow).toMatchObject({ reason: "not published" });
    await api.ok("POST", `/workflows/${parking.id}/publish`);
    expect(await gaps("closed")).toMatchObject([
      { id, workflow: { id: parking.id, serves: true } },
    ]);
    expect(await gaps("open")).toHaveLength(1);
    expect((await ask(questions[0])).output.response).toContain("From Parking.");
    await api.ok("POST", `/workflows/${parking.id}/unpublish`);
    expect(await gaps("closed")).toEqual([]);
  });

  it("opens again when somebody goes unanswered, and only a better description closes it then", async () => {
    const { project, ask, gaps } = await frontDoor({ script: reporting });
    await ask("parking permit");
    const parking = await project.publish(PARKING);
    expect(await gaps("closed")).toHaveLength(1);
    await ask("parking permit");
    await api.republish(parking, { ...PARKING, tags: ["new"] });
    expect(await gaps()).toMatchObject([
      { status: "open", count: 2, workflow: { reason: null, serves: false } },
    ]);
    await api.republish(parking, { ...PARKING, examples: ["I need a permit"] });
    expect(await gaps("closed")).toHaveLength(1);
  });

  it("says why its workflow was skipped, until that is mended", async () => {
    const { project, door, ask, gaps } = await frontDoor({ script: reporting });
    const parking = await project.publish({ ...PARKING, access: { groups: ["Drivers"] } });
    await api.republish(door, doorWith({ disabled_capability_ids: [parking.id] }));
    await ask("parking", { user_id: "ann" });
    await ask("sick leave");
    const reasons = async () => (await gaps("open")).map(({ workflow }) => workflow?.reason);
    expect(await reasons()).toEqual([undefined, "disabled on this node"]);
    await api.republish(door, doorWith());
    expect(await reasons()).toEqual([undefined, "not open to this user"]);
    await api.republish(parking, PARKING);
    expect(await gaps("closed")).toMatchObject([{ need: "parking" }]);
  });

  it("stays dismissed as it grows and as its first runs go, and goes with its last", async () => {
    const { project, ask, gaps } = await frontDoor();
    await ask("Tell me a joke");
    const [{ id }] = await gaps();
    const change = (dismissed) =>
      api.ok("PATCH", `/projects/${project.id}/gaps/${id}`, { dismissed });
    await change(true);
    const second = await ask("Another joke, please");
    expect(await gaps("dismissed")).toMatchObject([{ id, count: 2 }]);
    await eraseRunsFinishedBefore(new Date(second.started_at));
    expect(await gaps()).toMatchObject([{ id, status: "dismissed", needs: ["Another joke"] }]);
    expect(await change(false)).toMatchObject({ status: "open" });
    await api.ok("POST", `/executions/${second.id}/feedback`, { rating: "down" });
    await eraseRunsFinishedBefore(new Date(Date.now() + 1000));
    expect([await prisma().gapReport.count(), await prisma().feedback.count()]).toEqual([0, 0]);
  });

  it("shows a builder its count, and words only from the runs that they may read", async () => {
    const { project, door, ask, read } = await frontDoor();
    const builder = (await newKey(project, "builder")).api;
    await ask("Is there parking for my wheelchair?", { user_id: "ann" });
    const [hidden] = (await read("gaps", builder)).data;
    expect(hidden).toMatchObject({ count: 1, need: null, needs: [], questions: [] });
    await ask("Is there parking for visitors?", { user_id: "bo" });
    expect((await read(`gaps/${hidden.id}`, builder)).need).toBeNull();
    await ask("Is there parking?", { user_id: "cy" });
    expect(await read(`gaps/${hidden.id}`, builder)).toMatchObject({
      need: "parking",
      needs: [],
      questions: [],
    });
    await builder.run(door, { message: "Where can I park?" });
    const shown = await read(`gaps/${hidden.id}`, builder);
    expect(shown).toMatchObject({ count: 4, need: "Where can I park", questions: [{}] });
    expect(JSON.stringify(shown)).not.toMatch(/wheelchair|"ann"/);
  });

  it("is found by meaning with an embedding connection, and by words when that is down", async () => {
    const { project, ask, gaps } = await frontDoor({ script: reporting });
    const server = await startEmbeddingServer();
    const connection = { name: "Vectors", kind: "embedding", base_url: server.url, model: "m" };
    await api.ok("POST", `/projects/${project.id}/llm-configs`, connection);
    await ask("computer");
    await gaps();
    for (const need of ["laptop", "gym", "canteen"]) await ask(need);
    server.isDown = true;
    expect((await ask("gym hours")).warnings).toEqual([]);
    const [one, other] = await Promise.all([gaps(), gaps()]);
    expect(one.map(({ needs }) => needs)).toEqual([
      ["gym", "gym hours"],
      ["laptop", "computer"],
      ["canteen"],
    ]);
    expect(other).toEqual(one);
  });
});
