// A stub must not hide the draft that is being tested. So the test first runs without such stubs,
// and what then goes wrong counts unless it also goes wrong with what is published.
import { calledBy, type Offer } from "@/lib/ai/capabilities/candidates";
import { isJsonObject, objectOf, own, type Json, type JsonObject } from "@/lib/core/json";
import { bounded, includes, quote } from "./judge";
import { discoveredBy } from "./reach";
import { runTest, type TestBed } from "./run-test";
import { errorIn, type TreeRun } from "./run-tree";
import type { TestCase } from "./suite";
import type { TestFailure, TestResult } from "./views";

export interface Change {
  /** The ids of the drafts' workflows, and of those that reach one. */
  affected: Set<string>;
  before: Offer;
}

export async function runPastStubs(
  bed: TestBed,
  testCase: TestCase,
  change: Change,
): Promise<TestResult> {
  const result = await runWithoutHiding(bed, testCase, change);
  const notes = hidingAgents(bed, testCase, change).map(
    (id) =>
      `Its stub of "${id}" hides the draft, which that node could call. Stub the workflows that it calls instead.`,
  );
  return { ...result, notes: [...result.notes, ...notes] };
}

/** Such a stub is there to keep a model out of the test, so it stays. */
function hidingAgents(
  { offer, names }: TestBed,
  { test, snapshot, workflow }: TestCase,
  { affected, before }: Change,
): string[] {
  const nodes = [...(snapshot.graph?.byId.values() ?? [])];
  return Object.keys(test?.stubs ?? {}).filter((id) => {
    const stubbed = snapshot.graph?.byId.get(id);
    // The members of a team have the position of its manager.
    const team = nodes.filter(({ position }) => position === stubbed?.position);
    const hidden = team.filter((node) => node === stubbed || stubbed?.definition.manages);
    const workers = new Set(hidden.filter((node) => node !== stubbed).map((node) => node.id));
    const named = calledBy(snapshot.links.filter(({ node_id }) => workers.has(node_id ?? "")));
    return [
      ...named.flatMap((target) => names.idOf(target) ?? []),
      ...[offer, before].flatMap((it) => discoveredBy(hidden, workflow.id, snapshot, it)),
    ].some((callee) => callee !== workflow.id && affected.has(callee));
  });
}

async function runWithoutHiding(
  bed: TestBed,
  testCase: TestCase,
  { affected, before }: Change,
): Promise<TestResult> {
  const { test, snapshot, workflow } = testCase;
  const workflowsBehind = (key: string): string[] =>
    (snapshot.graph?.byId.has(key)
      ? calledBy(snapshot.links.filter(({ node_id }) => node_id === key))
      : [key]
    ).flatMap((target) => bed.names.idOf(target) ?? []);
  const isHiding = ([key]: [string, Json]): boolean =>
    workflowsBehind(key).some((id) => id !== workflow.id && affected.has(id));
  const stubs = Object.entries(test?.stubs ?? {});
  const hiding = stubs.filter(isHiding);
  if (!test || hiding.length === 0) return runTest(bed, testCase);

  const kept = Object.fromEntries(stubs.filter((stub) => !isHiding(stub)));
  const bare = { ...testCase, test: { ...test, stubs: kept } };
  const calls = hiding.filter(([key]) => !snapshot.graph?.byId.has(key));
  const againstStubs = (tree: TreeRun[]): TestFailure[] =>
    calls.flatMap(([key, stub]) =>
      tree
        .filter(({ workflowId }) => workflowId === bed.names.idOf(key))
        .flatMap((run) => stubFailures(key, stub, run)),
    );
  const asWritten = async (reason: string): Promise<TestResult> => {
    const keys = hiding.map(([key]) => `"${key}"`).join(", ");
    const note = `Its stub of ${keys} hides the draft, which this test checked only in part: ${reason}`;
    return { ...(await runTest(bed, testCase)), notes: [note] };
  };

  const drafted = await runTest(bed, bare, againstStubs);
  if (drafted.passed) return drafted;
  if (drafted.failures.some(({ check }) => check === "not_stubbed"))
    return asWritten("without the stub it would write or ask a person.");

  const isNew = hiding
    .flatMap(([key]) => workflowsBehind(key))
    .some((id) => !before.candidates.find((it) => it.workflow_id === id)?.published);
  if (isNew) {
    const crashes = drafted.failures.filter(isCrash);
    return crashes.length > 0
      ? { ...drafted, failures: crashes }
      : asWritten(
          "it answers otherwise than the stub, and has no published version to compare with.",
        );
  }
  const published = await runTest(
    { ...bed, standIns: undefined, offer: before },
    bare,
    againstStubs,
  );
  // One that was stopped at a write had not failed, as the draft has before it.
  const wasStopped = published.failures.some(({ check }) => check === "not_stubbed");
  const known = new Set(
    published.failures.filter((it) => !(wasStopped && isCrash(it))).map(identityOf),
  );
  const failures = drafted.failures.filter((failure) => !known.has(identityOf(failure)));
  return failures.length > 0
    ? { ...drafted, failures }
    : asWritten("the published version does not give what the stub says either.");
}

function isCrash({ check, expected }: TestFailure): boolean {
  return check === "stubs" && typeof expected === "string";
}

function identityOf({ check, expected }: TestFailure): string {
  return JSON.stringify([check, expected]);
}

/** A field's presence and its value are two findings, since a made-up stub has only the first right. */
function stubFailures(key: string, stub: Json, { status, output, error }: TreeRun): TestFailure[] {
  const failure = (expected: Json, finding: string): TestFailure => ({
    check: "stubs",
    message: `Without its stub, ${key} ${finding}`,
    expected: bounded(expected),
    actual: bounded(output),
  });
  if (status !== "succeeded") {
    const cause = errorIn(error);
    return [failure(`${key} succeeds`, `did not succeed. ${cause?.message ?? ""}`.trim())];
  }
  const fields = (value: Json): JsonObject => (isJsonObject(stub) ? objectOf(value) : { $: value });
  return Object.entries(fields(stub)).flatMap(([name, wanted]) => {
    const actual = own(fields(output), name);
    if (actual === undefined) return failure([key, name], `gives no ${name}, which the stub has.`);
    if (includes(actual, wanted)) return [];
    const finding = `gives the ${name} ${quote(actual)}, and the stub has ${quote(wanted)}. If that is meant, update the stub.`;
    return failure([key, name, wanted], finding);
  });
}
