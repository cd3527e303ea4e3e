import { expect, it } from "vitest";
import type { Evidence } from "./evidence";
import { judge } from "./verdict";

/** One run whose child's call was in flight at a kill, and was made again. */
function sound(): Evidence {
  const final = { status: "succeeded", finishedAt: 5000 };
  return {
    expectations: [{ tag: "run-0", status: "succeeded", outcome: ["yes"], children: 1 }],
    accepted: { "run-0": "root" },
    runs: [
      { ...final, id: "root", tag: "run-0", parentId: null, outcome: ["yes receipt-3"] },
      { ...final, id: "child", tag: "run-0.0", parentId: "root", outcome: null },
    ],
    arrivals: [
      { call: "run-0.0/pay", at: 900, key: "k", receipt: "receipt-0" },
      { call: "run-0.0/pay", at: 3100, key: "k", receipt: "receipt-1" },
      { call: "run-0/agent/0", at: 4000, receipt: "receipt-2", mishap: "failure" },
      { call: "run-0/agent/0", at: 4500, receipt: "receipt-3" },
    ],
    checkpoints: [
      { receipt: "receipt-1", at: 3200 },
      { receipt: "receipt-3", at: 4600 },
    ],
    handovers: [
      { kind: "run", id: "child", processId: "a", at: 800 },
      { kind: "run", id: "child", processId: "b", at: 3000 },
      { kind: "run", id: "child", processId: null, at: 5000 },
    ],
    deaths: [{ processId: "a", at: 1000 }],
    restarts: 0,
    leftovers: [],
    surprises: [],
    endedAt: 60_000,
  };
}

const payAgain = (at: number) => ({ call: "run-0.0/pay", at, key: "k", receipt: `receipt-${at}` });

function frozenIn(step: string, evidence: Evidence, ...arrivalTimes: number[]) {
  evidence.deaths[0].freeze = { wokenAt: 33_000, inFlight: [step] };
  evidence.arrivals.push(...arrivalTimes.map(payAgain));
}

it("passes sound evidence, and counts what the faults hit", () => {
  const { violations, ...figures } = judge(sound());
  expect(Object.values(violations).flat()).toEqual([]);
  expect(figures).toEqual({
    repeatedCalls: 1,
    lateCalls: 0,
    movedRuns: 1,
    longestMoveMs: { kill: 2000, freeze: 0 },
  });
});

it("counts apart the one call that a frozen process had begun", () => {
  const evidence = sound();
  frozenIn("run-0.0/pay", evidence, 33_010);
  expect(judge(evidence)).toMatchObject({ lateCalls: 1, violations: { repeats: [] } });
});

it.each<[string, string, (evidence: Evidence) => unknown]>([
  ["outcomes", "a wrong status", ({ runs }) => (runs[0].status = "failed")],
  ["outcomes", "a wrong output", ({ runs }) => (runs[0].outcome = ["no"])],
  ["outcomes", "a run started twice", ({ runs }) => runs.push({ ...runs[0], id: "twin" })],
  ["outcomes", "a run under another id", (it) => (it.runs[0].tag = "run-9")],
  ["outcomes", "a lost memory pass", (it) => (it.expectations[0].alsoCalls = ["run-0/agent/m"])],
  ["repeats", "a call after its checkpoint", ({ arrivals }) => arrivals.push(payAgain(3300))],
  ["repeats", "a reply that no checkpoint holds", ({ checkpoints }) => checkpoints.pop()],
  ["repeats", "a woken process's new call", (it) => frozenIn("run-0.0/other", it, 33_010)],
  ["repeats", "its second call", (it) => frozenIn("run-0.0/pay", it, 33_010, 34_000)],
  ["repeats", "a repeat while it is frozen", (it) => frozenIn("run-0.0/pay", it, 20_000)],
  ["keys", "a repeat with a new key", ({ arrivals }) => (arrivals[1].key = "other")],
  ["keys", "no key", ({ arrivals }) => (arrivals[0].key = arrivals[1].key = null)],
  ["keys", "two calls with one key", ({ arrivals }) => (arrivals[2].key = "k")],
  ["orphans", "a child that outlives its parent", ({ runs }) => (runs[1].finishedAt = null)],
  ["orphans", "a child started twice", ({ runs }) => runs.push({ ...runs[1], id: "twin" })],
  ["leftovers", "an open task", ({ leftovers }) => leftovers.push("A task is open.")],
  ["moves", "a slow takeover", ({ handovers }) => (handovers[1].at = 31_001)],
  ["moves", "no takeover", ({ handovers }) => handovers.splice(1)],
  ["surprises", "a crash of its own", ({ surprises }) => surprises.push("It ended by itself.")],
  ["misses", "kills that hit no run", (it) => (it.deaths[0].processId = "idle")],
  ["misses", "kills that hit no call", ({ arrivals }) => arrivals.shift()],
])("fails the check of %s on %s", (check, _, doctor) => {
  const evidence = sound();
  doctor(evidence);
  const failed = Object.entries(judge(evidence).violations).filter(([, lines]) => lines.length > 0);
  expect(failed.map(([name]) => name)).toEqual([check]);
});
