import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_DEPTH } from "@/lib/core/run";
import { hasModelFailed } from "../agent/agent-step";
import { edgeToneOf, outcomesOf } from "../canvas/outcomes";
import { loadedRun } from "../loaded-run";
import { outlineOf } from "../run-outline";
import { openingNode } from "./opening";
import { NO_FOLDS, runIdsOf, runsAbove, visibleRows, withFold } from "./rows";
import { ticksOf } from "./time-axis";
import { buildTrace } from "./trace";

const at = (ms) => new Date(ms).toISOString();
const record = (id, more) => ({
  id,
  status: "succeeded",
  started_at: at(0),
  finished_at: at(10),
  ...more,
});
const step = (id, type, more = {}) =>
  record(id, { node_id: id, type, spans: [], error: null, ...more });
const call = (id, child_id) => record(id, { kind: "call", name: `uc_${id}`, child_id });
const child = (id, step_id) => record(id, { workflow_name: `Workflow ${id}`, step_id });
const run = (id, steps, more = {}) =>
  record(id, { workflow_name: `Workflow ${id}`, steps, children: [], error: null, ...more });

function load({ steps, children, ...head }, outline, earlier) {
  const spans = steps.flatMap((it) => it.spans.map((span) => ({ ...span, step_id: it.id })));
  return loadedRun({ run: head, cursor: "1:1:", steps, spans, children }, outline, earlier);
}

function traceOf(top, below = [], names = {}) {
  return buildTrace(
    load(top, { ...outlineOf({}), names }),
    new Map(below.map((it) => [it.id, load(it, outlineOf({}))])),
  );
}

const outline = (trace, folds = NO_FOLDS) =>
  visibleRows(trace, folds).map(({ level, node }) => `${level} ${node.label}`);

const spans = [record("m", { kind: "model" }), call("one", "kid"), call("refused", null)];
const parent = run("top", [step("start", "start"), step("desk", "orchestrator", { spans })], {
  children: [child("kid", "desk")],
});
const kid = run("kid", [step("look-up", "set")]);

describe("the tree", () => {
  test("has steps, turns and calls, with child runs folded", () => {
    expect(outline(traceOf(parent, [kid], { desk: "Front desk" }))).toEqual([
      "1 Workflow top",
      "2 Start",
      "2 Front desk",
      "3 Turn 1",
      "3 Workflow kid",
      "3 uc_refused",
    ]);
  });

  test("unfolds the child runs that lead to a key", () => {
    const trace = traceOf(parent, [kid]);
    expect(runIdsOf(runsAbove("kid.look-up"))).toEqual(["kid"]);
    const rows = visibleRows(trace, NO_FOLDS, trace.byKey.get("kid.look-up"));
    expect(rows.map(({ node }) => node.label)).toContain("look-up");
    expect(trace.byKey.get("kid.look-up").run.id).toBe("kid");
  });

  test("hides what is within a folded step", () => {
    const trace = traceOf(parent);
    const folds = withFold(NO_FOLDS, trace.byKey.get("desk"), false);
    expect(outline(trace, folds)).toEqual(["1 Workflow top", "2 Start", "2 desk"]);
  });

  test("finds a call by its own id and by its child's", () => {
    const { byKey } = traceOf(parent);
    expect(byKey.get("one")).toMatchObject({ kind: "call", key: "kid" });
    expect(byKey.get("kid")).toBe(byKey.get("one"));
  });

  test("offers nothing to unfold for a call whose child is not stored yet", () => {
    const rows = visibleRows(traceOf({ ...parent, children: [] }), NO_FOLDS);
    expect(rows.find(({ node }) => node.key === "one")).toMatchObject({ open: undefined });
  });

  test("keeps a child run that no call started", () => {
    const top = run("top", [step("each", "for_each")], { children: [child("kid", "each")] });
    expect(outline(traceOf(top))).toEqual(["1 Workflow top", "2 each", "3 Workflow kid"]);
  });

  test("asks for a few well-formed ids at most, whatever the address holds", () => {
    const dotted = fc.array(fc.stringMatching(/^[\w/?-]{0,3}$/)).map((parts) => parts.join("."));
    const property = fc.property(fc.oneof(fc.string(), dotted), (key) => {
      const ids = runIdsOf(runsAbove(key));
      expect(ids.length).toBeLessThan(MAX_DEPTH);
      for (const id of ids) expect(id).toMatch(/^[\w-]+$/);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("a run opens", () => {
  const steps = [
    step("desk", "orchestrator"),
    step("handled", "http", { status: "failed" }),
    step("fatal", "http", { status: "failed" }),
  ];
  const opening = (top) => openingNode(traceOf(top)).key;

  test("on its cause, or on itself when no step is to blame", () => {
    expect(opening(run("top", steps, { status: "failed", cause: "fatal" }))).toBe("fatal");
    expect(opening(run("top", steps, { status: "failed", cause: null }))).toBe("top");
  });

  test("on the child that leads to its cause, if that cannot be read", () => {
    expect(opening({ ...parent, status: "failed", cause: "kid.look-up" })).toBe("kid");
  });

  test("on its Super Agent when it did not fail, unless that was skipped", () => {
    expect(opening(run("top", steps))).toBe("desk");
    expect(opening(run("top", [step("desk", "orchestrator", { status: "skipped" })]))).toBe("top");
  });
});

test("a run that was seen to end is read once more", () => {
  const ended = load(kid, {}, load({ ...kid, status: "running" }, {}));
  expect(ended.settled).toBe(false);
  expect(load(kid, {}, ended).settled).toBe(true);
});

test("changes are merged into what was read before, in order", () => {
  const running = (...steps) => run("top", steps, { status: "running" });
  const first = load(
    running(
      step("b", "set", { position: 2, status: "running" }),
      step("c", "set", { position: 3 }),
    ),
    {},
  );
  const changes = running(step("a", "set", { position: 1 }), step("b", "set", { position: 2 }));
  const { steps } = load(changes, {}, first).run;
  expect(steps.map(({ id, status }) => `${id} ${status}`)).toEqual([
    "a succeeded",
    "b succeeded",
    "c succeeded",
  ]);
});

test("the canvas marks the edges that were taken, an error branch among them", () => {
  const steps = [
    step("get", "http", { status: "failed", branch: "error" }),
    step("sort", "condition", { branch: "else" }),
    step("end", "end"),
  ].map((it) => ({ ...it, parent_step_id: null }));
  const outcomes = outcomesOf(traceOf(run("top", steps)).root.children);
  const tone = (source, target, branch) => edgeToneOf({ source, target, branch }, outcomes);
  expect([tone("get", "sort", "error"), tone("get", "end")]).toEqual(["warning", "neutral"]);
  expect([tone("sort", "end", "else"), tone("sort", "end", "urgent")]).toEqual([
    "success",
    "neutral",
  ]);
});

test("the time axis has a few round ticks", () => {
  const labels = (length) => ticksOf(length).map(({ label }) => label);
  expect(labels(64)).toEqual(["20 ms", "40 ms", "60 ms"]);
  expect(labels(1200)).toEqual(["0.5 s", "1 s"]);
  expect(labels(150_000)).toEqual(["1 min", "2 min"]);
});

test("a node called constructor has its own name or none", () => {
  const { names } = outlineOf({
    nodes: [{ id: "a", config: { name: "A" } }, { id: "constructor" }, 7],
  });
  const top = run("top", [step("a", "set"), step("constructor", "set")]);
  expect(outline(traceOf(top, [], names))).toEqual(["1 Workflow top", "2 A", "2 constructor"]);
});

describe("an agent's spans", () => {
  const model = (purpose, more = {}) => ({ kind: "model", purpose, ...more });
  const failed = { status: "failed" };
  const agentRun = (...list) =>
    run("top", [
      step("desk", "orchestrator", { spans: list.map((it, index) => record(`s${index}`, it)) }),
    ]);
  const rowsOf = (top) =>
    traceOf(top)
      .byKey.get("desk")
      .children.map(({ label, status }) => `${label}: ${status}`);

  test("are named for what they do, and a failure that the step outlived is a warning", () => {
    const top = agentRun(
      { kind: "memory" },
      { kind: "provider", name: "context", ...failed },
      model("turn"),
      { kind: "recall" },
      model("turn", failed),
      { kind: "compression" },
      model("summary"),
      model("turn"),
      model("output"),
      model("output"),
      { kind: "provider", name: "report" },
      { kind: "memory_pass", ...failed },
      model("memory", failed),
    );
    expect(rowsOf(top)).toEqual([
      "Memory read: succeeded",
      "Provider context: warning",
      "Turn 1: succeeded",
      "Blackboard recall: succeeded",
      "Turn 2: warning",
      "Compression: succeeded",
      "Summary request: succeeded",
      "Turn 2: succeeded",
      "Structured output: succeeded",
      "Output repair: succeeded",
      "Provider report: succeeded",
      "Memory pass: warning",
      "Memory request: warning",
    ]);
    expect(hasModelFailed(top.steps[0])).toBe(false);
  });

  test("blame the last request, though a provider's report follows it", () => {
    const top = agentRun(model("turn", failed), { kind: "provider", name: "report" });
    expect(rowsOf(top)[0]).toBe("Turn 1: failed");
    expect(hasModelFailed(top.steps[0])).toBe(true);
  });

  test("do not stretch the waterfall past the run", () => {
    const late = { started_at: at(20), finished_at: at(9000) };
    expect(traceOf(agentRun({ kind: "memory_pass", ...late }, model("memory", late))).end).toBe(10);
  });

  test("keep a final run followed while its memory pass is pending", () => {
    const pending = load(agentRun({ kind: "memory_pass", status: "running" }), {});
    expect(pending.settled).toBe(false);
    const over = agentRun({ kind: "memory_pass" });
    expect(load(over, {}, load(over, {}, pending)).settled).toBe(true);
  });
});

describe("a Supervisor", () => {
  const request = (id) => record(id, { kind: "model", purpose: "routing" });
  const decided = (id, name, status = "succeeded") =>
    record(id, { kind: "decision", name, status });
  const worker = (id, status) =>
    step(id, "set", { node_id: "writer", parent_step_id: "boss", status });
  const spans = [
    ...[request("m1"), request("m2"), decided("d1", "writer", "failed")],
    ...[request("m3"), decided("d2", "writer"), request("m4")],
  ];
  const steps = (status) => [
    step("boss", "supervisor", { spans, status }),
    worker("w1", "failed"),
    worker("w2", "succeeded"),
  ];

  test("has its workers' steps between its decisions, which hold their requests", () => {
    const trace = traceOf(run("top", steps("running")));
    expect(outline(trace).slice(1)).toEqual([
      "2 boss",
      "3 Decision 1",
      "3 writer",
      "3 Decision 2",
      "3 writer",
      "3 Turn 4",
    ]);
    expect(trace.byKey.get("d1")).toMatchObject({ status: "succeeded", children: { length: 2 } });
    expect(trace.byKey.get("d2").worker.key).toBe("w2");
  });

  test("counts on the canvas how often a worker ran, and points at its failure", () => {
    const outcomes = outcomesOf(traceOf(run("top", steps("succeeded"))).root.children);
    expect(outcomes.get("writer")).toMatchObject({
      label: "2× · 1 failed · 20 ms",
      tone: "warning",
      step: { key: "w1" },
    });
  });
});

test("ten thousand child runs are one row, which opens down to the selected one", () => {
  const children = Array.from({ length: 10_000 }, (_, index) => ({
    ...child(`c${10_000 + index}`, "each"),
    item: index,
  }));
  children[4321].status = "failed";
  const trace = traceOf(run("top", [step("each", "for_each")], { children }));
  expect(outline(trace)).toEqual(["1 Workflow top", "2 each", "3 10,000 child runs"]);
  const [failed] = trace.byKey.get("each-runs").failed;
  const rows = visibleRows(trace, NO_FOLDS, failed);
  expect(rows).toHaveLength(203);
  expect(rows.find(({ node }) => node === failed).parent.label).toBe("Items 4300–4399");
  expect(failed.label).toMatch(/ · Item 4321$/);
});
