import { expect, it } from "vitest";
import { eraseRunsFinishedBefore } from "@/lib/engine/records/erase";
import { prisma } from "@/lib/platform/db/client";
import { newKey, withHeaders } from "@/test/accounts";
import type { Body } from "@/test/api-client";
import { byPurpose, call, http, line, superAgent } from "@/test/documents";
import { newSet, TestSet } from "@/test/evaluations";
import { newCollection } from "@/test/knowledge";
import type { Script } from "@/test/model-server";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

const questionIn = ({ body }: Body): string =>
  body.messages.findLast(({ role }: Body) => role === "user").content;

/** Takes the capability that the question names, and reports a gap if there is none. */
const routes: Script = (request) => {
  const usage = { input: 100, output: 10 };
  if (request.toolResults.length > 0) return { text: "You have 28 days.", usage };
  const tool = request.toolNames.find(
    (name) => name.startsWith("uc_") && questionIn(request).includes(name.slice(3)),
  );
  return { calls: [tool ? call(tool) : call("__report_gap", { need: "parking" })], usage };
};

async function frontDoor(scripts: Record<string, Script> = {}, connection = {}) {
  const project = await api.project();
  const model = await project.model(byPurpose({ turn: routes, ...scripts }), connection);
  await project.publish(line("Leave"));
  await project.publish(line("Payslip"));
  const door = await project.publish(line("Door", [superAgent()]));
  return { project, model, door };
}

const checksOf = ({ results }: Body) =>
  results.map(({ failures }: Body) => failures.map(({ check }: Body) => check).join());

it("gives the accuracy with its interval, what was taken for what, the cost and the latency", async () => {
  const { project, door } = await frontDoor(
    {},
    { input_price_per_million: 1, output_price_per_million: 10 },
  );
  const set = await newSet(project, door, [
    { question: "My leave?", capabilities: ["leave"], answer: "28 days" },
    { question: "Is leave on my slip?", capabilities: ["Payslip"] },
    { question: "My payslip?", answer: "8 days" },
    { question: "Who won?", capabilities: [] },
    { question: "Where do I park?" },
  ]);
  const evaluation = await set.evaluate();
  expect(checksOf(evaluation)).toEqual(["", "capabilities", "answer", "", "answered"]);
  expect(evaluation).toMatchObject({
    ...{ status: "finished", version: 1, cases: 5, passed: 2, errors: 0, model_judged: 0 },
    accuracy: { value: 0.4, low: expect.closeTo(0.1176, 3), high: expect.closeTo(0.7693, 3) },
    usage: { input_tokens: 1000, output_tokens: 100, cost: expect.closeTo(0.002, 6) },
  });
  expect(evaluation.median_ms).toBeGreaterThan(0);
  expect(evaluation.confusion).toEqual([
    { expected: ["payslip"], taken: ["leave"], cases: 1 },
    { expected: [], taken: [], cases: 1 },
    { expected: ["leave"], taken: ["leave"], cases: 1 },
  ]);
  const page = await api.ok("GET", `/evaluations/${evaluation.id}/results?passed=false&limit=2`);
  const next = `/evaluations/${evaluation.id}/results?passed=false&cursor=${page.next_cursor}`;
  expect((await api.ok("GET", next)).data).toMatchObject([{ question: "Where do I park?" }]);

  await eraseRunsFinishedBefore(new Date(Date.now() + 1000));
  const pruned = await set.ended(evaluation);
  expect(pruned.passed).toBe(2);
  expect(JSON.stringify(pruned)).not.toContain("You have");
});

it("shows that an unpublished workflow answers a gap's questions, and what it would lose", async () => {
  const { project, door } = await frontDoor();
  const old = await api.run(door, { message: "My leave, for parking lessons?" }, { user_id: "cy" });
  await api.run(door, { message: "Is there parking?" }, { user_id: "ann" });
  await api.run(door, { message: "A parking permit, please" }, { user_id: "bob" });
  const [gap] = (await api.ok("GET", `/projects/${project.id}/gaps`)).data;
  const set = await newSet(project, door);
  await set.addRuns([old]);
  const fromGap = () => api.ok("POST", `${set.path}/from-runs`, { gap_id: gap.id });
  expect([(await fromGap()).added, (await fromGap()).added]).toEqual([2, 0]);
  expect((await set.cases()).map((it) => it.capabilities)).toEqual([["leave"], null, null]);
  const before = await set.evaluate();
  expect(checksOf(before)).toEqual(["", "answered", "answered"]);

  const service = await startService(() => ({ status: 404 }));
  const parking = await project.draft(line("Parking", [http("look", service.url)]));
  const crashing = await set.evaluate({ drafts: ["parking"] });
  expect(crashing.results[1].failures).toEqual([
    { check: "answered", message: "Every call of parking failed." },
  ]);

  await api.save(parking, line("Parking"));
  await project.draft({ name: "Broken", nodes: [] });
  const refused = await api.call("POST", `${set.path}/evaluations`, { drafts: ["broken"] });
  expect(refused.body.error.message).toContain('The draft of "Broken" cannot run');
  const after = await set.evaluate({ drafts: "all" });
  expect(after).toMatchObject({ passed: 3, drafts: ["parking"], baseline_id: before.id });
  expect(after.notes).toEqual([expect.stringContaining("Broken")]);
  const compare = ({ id }: Body) =>
    api.ok("GET", `/evaluations/${id}/comparison?baseline=${before.id}`);
  expect(await compare(after)).toMatchObject({ cases: 3, gained: 2, lost: 0 });

  await api.save(door, line("Door", [superAgent({ disabled_capability_ids: ["leave"] })]));
  const worse = await set.evaluate({ drafts: ["door", "parking"] });
  expect(worse).toMatchObject({ version: null, baseline_id: before.id });
  expect((await compare(worse)).changes[0]).toMatchObject({
    change: "lost",
    before: { taken: ["leave"] },
    after: { taken: ["parking"] },
  });
  expect((await api.ok("GET", `/projects/${project.id}/gaps`)).data).toMatchObject([
    { count: 2, status: "open" },
  ]);
});

it("writes nothing outside, remembers nothing, and stays out of the lists and the Overview", async () => {
  const { project, model, door } = await frontDoor();
  const service = await startService();
  await project.publish(line("Ticket", [http("file", service.url, { method: "POST" })]));
  await project.publish(line("Refund", [], { access: { approval: true } }));
  const set = await newSet(project, door, [
    { question: "A ticket, please", capabilities: ["ticket"], user_id: "ann" },
    { question: "A refund, please", capabilities: ["refund"], user_id: "ann" },
    { question: "Where do I park?", capabilities: [] },
  ]);
  const { passed, results } = await set.evaluate();
  expect(passed).toBe(3);
  expect(results.map((it: Body) => it.execution.notes.length)).toEqual([1, 1, 0]);
  expect(service.requests).toEqual([]);
  expect(model.requests.filter(({ purpose }) => purpose === "memory")).toEqual([]);
  const read = (path: string) => api.ok("GET", `/projects/${project.id}/${path}`);
  for (const list of ["executions", "executions?children=true", "tasks", "gaps"])
    expect((await read(list)).data, list).toEqual([]);
  expect((await read("executions?trigger=evaluation")).data).toHaveLength(3);
  expect((await read("workflows")).data.filter((it: Body) => it.last_run)).toEqual([]);
  expect(await read("overview")).toMatchObject({ totals: { runs: 0 }, capabilities: [] });
});

it("tries another connection, and labels what a model judged", async () => {
  const { project, model, door } = await frontDoor({
    output: (request) => {
      const question = questionIn(request);
      if (question.includes("mute")) return { text: "Perhaps." };
      return { text: JSON.stringify({ reason: "So.", meets_rubric: question.includes("kind") }) };
    },
  });
  const other = await project.model(() => ({ text: "From the other." }), { name: "Other" });
  const rubric = "Is polite";
  const set = await newSet(
    project,
    door,
    ["kind", "rude", "mute"].map((question) => ({ question, rubric })),
  );
  const evaluation = await set.evaluate({ connection: "Other" });
  expect(checksOf(evaluation)).toEqual(["", "rubric", "judge"]);
  expect(evaluation).toMatchObject({ model_judged: 2, errors: 1, connection: { name: "Other" } });
  expect(evaluation.results[0]).toMatchObject({
    model_judged: true,
    execution: { answer: "From the other.", judge_reason: "So." },
  });
  expect([other.requests.length, model.requests.length]).toEqual([3, 3]);
});

it("checks citations", async () => {
  const { project, door } = await frontDoor({
    turn: ({ toolResults }) =>
      toolResults.length > 0
        ? { text: "28 days [1]." }
        : { calls: [call("__search_knowledge", { query: "leave" })] },
  });
  const collection = await newCollection(project);
  await collection.put("hr/leave.md", "You have 28 days of leave.");
  await collection.settled();
  const set = await newSet(project, door, [
    { question: "One", citations: ["Leave.md"] },
    { question: "Two", citations: ["ve.md"] },
  ]);
  expect(checksOf(await set.evaluate())).toEqual(["", "citations"]);
});

it("keeps a person's case from a builder, and erases it with them", async () => {
  const { project, door } = await frontDoor();
  const run = await api.run(door, { message: "My leave for the clinic?" }, { user_id: "ann" });
  const set = await newSet(project, door, [{ question: "My payslip?" }]);
  await set.addRuns([run]);
  const whole = await set.evaluate();
  const { key } = await newKey(project, "builder");
  const builder = withHeaders(api, { authorization: `Bearer ${key}` });
  const theirs = new TestSet(builder, set.id);

  await expect(theirs.addRuns([run])).rejects.toThrow("values_withheld");
  const own = await theirs.evaluate();
  expect(own).toMatchObject({ cases: 1, notes: [expect.stringContaining("1 of 2 cases")] });
  const [open, closed] = whole.results.map(({ execution }: Body) => builder.execution(execution));
  expect((await open).input).toEqual({ message: "My payslip?" });
  const seen = [await theirs.cases(), await theirs.ended(whole), own, await closed];
  expect(JSON.stringify(seen)).not.toContain("clinic");
  expect(await builder.ok("GET", set.path)).toMatchObject({ cases: 2, withheld_cases: 1 });

  await api.ok("DELETE", `/projects/${project.id}/users/ann/data`);
  expect(await set.cases()).toMatchObject([{ question: "My payslip?" }]);
  expect(await set.ended(whole)).toMatchObject({
    cases: 1,
    results: [{ question: "My payslip?" }],
  });
  expect((await api.call("GET", `/executions/${whole.results[1].id}`)).status).toBe(404);
});

it("imports a file again without doubling, and refuses a bad one whole", async () => {
  const { project, door } = await frontDoor();
  const set = await newSet(project, door, [{ question: "By hand" }]);
  expect((await set.import("question,capability\nOne,leave\nTwo,\n")).body.added).toBe(2);
  const bad = await set.import("question,capability\nThree,\nFour,leaf\n");
  expect(bad.body.error.message).toBe(
    'In row 3: This project has no workflow "leaf". Did you mean "leave"?',
  );
  const twice = await set.import("question,answer\nOne,a\nOne,b\n");
  expect(twice.body.error.message).toContain("row 2 and row 3");
  const { body } = await set.import("question,capability\nTwo,\nOne,payslip\n", "?replace=true");
  expect(body).toEqual({ added: 0, updated: 1, deleted: 1, notes: [] });
  const [one, two] = await set.cases();
  expect([one.capabilities, two.question]).toEqual([["payslip"], "Two"]);
  const edit = (changes: object) => api.call("PATCH", `/evaluation-cases/${one.id}`, changes);
  expect((await edit({ answer: "Yes" })).body).toEqual({ ...one, answer: "Yes" });
  expect((await edit({ question: "Two" })).status).toBe(409);
});

it("stops when it is cancelled, and goes with its project", async () => {
  const { project, model, door } = await frontDoor({ turn: () => new Promise(() => {}) });
  const set = await newSet(project, door, [{ question: "One" }, { question: "Two" }]);
  const started = await set.start({ concurrency: 1 });
  await expect.poll(() => model.requests.length).toBe(1);
  await api.ok("POST", `/evaluations/${started.id}/cancel`);
  await model.requests[0]!.closed;
  expect(await set.ended(started)).toMatchObject({
    status: "cancelled",
    checked: 0,
    accuracy: null,
  });
  expect(model.requests).toHaveLength(1);
  await api.ok("DELETE", `/projects/${project.id}`);
  expect(await prisma().evaluationResult.count({ where: { projectId: project.id } })).toBe(0);
});
