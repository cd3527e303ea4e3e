import { failureOf } from "@/lib/core/errors";
import { abridged, cutText, isJsonObject, objectOf, own, type Json } from "@/lib/core/json";
import type { Scope } from "@/lib/core/node-context";
import { NOT_STUBBED } from "@/lib/core/rehearsal";
import { OPERATOR_WORDS } from "@/lib/core/workflow/operator-words";
import { takesRight } from "@/lib/core/workflow/rule";
import { createScope } from "@/lib/core/workflow/scope";
import {
  callOf,
  outputReference,
  type OutputRule,
  type WorkflowTest,
} from "@/lib/core/workflow/tests";
import { holds } from "@/lib/core/workflow/apply-rule";
import { settings } from "@/lib/platform/settings/settings";
import { callsIn, errorIn, type TreeRun } from "./run-tree";
import type { TestFailure } from "./views";

const LONGEST_QUOTED = 200;
const LONGEST_VALUE = 4000;
const MOST_NAMED = 10;
/** The codes with which a node's call is turned away. */
const REFUSALS = ["invalid_input", "not_published", "access_denied"];

type Expectations = WorkflowTest["expect"];

export interface WorkflowNames {
  idOf: (slug: string) => string | undefined;
  slugOf: (id: string) => string;
}

/** How a finished run falls short of what its test expects. */
export function judge(
  expect: Expectations,
  tree: [TreeRun, ...TreeRun[]],
  names: WorkflowNames,
): TestFailure[] {
  const [run] = tree;
  const unstubbed = unstubbedIn(tree);
  // All else that went wrong may follow from it.
  const ofStatus = unstubbed.length > 0 ? unstubbed : statusFailures(expect, run);
  const hasOutput = run.status === "succeeded" || ofStatus.length === 0;
  return [
    ...ofStatus,
    ...callFailures(expect, tree, names),
    ...(hasOutput ? stepFailures(expect, run) : []),
    ...(hasOutput ? (expect.output ?? []).flatMap((rule) => ruleFailures(rule, run.output)) : []),
  ];
}

/** An error branch or an agent may have carried on, so the run's own error is not enough. */
export function unstubbedIn(tree: TreeRun[]): TestFailure[] {
  const parents = new Set(tree.map(({ parentStepId }) => parentStepId));
  const found = new Set<string>();
  const passedUp = new Set<string>();
  for (const { workflowName, steps, spans } of tree) {
    const note = (into: Set<string>, value: Json | undefined): void => {
      const error = errorIn(value);
      if (error?.code === NOT_STUBBED) into.add(`In "${workflowName}": ${error.message}`);
    };
    for (const { id, error, warnings } of steps) {
      note(parents.has(id) ? passedUp : found, error);
      for (const warning of warnings) note(found, warning);
    }
    for (const { childId, data } of spans) note(childId ? passedUp : found, data.error);
  }
  // A failure is repeated in each run above it, and is best told where it began.
  const messages = [...(found.size > 0 ? found : passedUp)].slice(0, MOST_NAMED);
  return messages.map((message) => ({ check: "not_stubbed", message }));
}

function statusFailures({ status }: Expectations, run: TreeRun): TestFailure[] {
  const expected = status ?? "succeeded";
  if (run.status === expected) return [];
  const error = errorIn(run.error);
  const cause = error ? `: ${cutText(error.message, LONGEST_VALUE)}` : ".";
  const message = `Expected the status ${expected}, but it was ${run.status}${cause}`;
  return [{ check: "status", message, expected, actual: run.status }];
}

function callFailures(
  { calls, not_calls }: Expectations,
  tree: TreeRun[],
  { idOf, slugOf }: WorkflowNames,
): TestFailure[] {
  const made = callsIn(tree);
  const byWorkflow = new Map<string | undefined, Json[]>(made.map((it) => [it.workflowId, []]));
  for (const call of made) byWorkflow.get(call.workflowId)?.push(call.arguments);
  const called = [...new Set(made.map((call) => slugOf(call.workflowId)))];
  const instead = called.length > 0 ? called.slice(0, MOST_NAMED).join(", ") : "nothing";

  const missing = (calls ?? [])
    .map(callOf)
    .flatMap(({ slug, arguments: wanted }): TestFailure[] => {
      const sent = byWorkflow.get(idOf(slug));
      if (!sent) {
        const id = idOf(slug);
        const why = id
          ? (refusalOf(id, tree) ?? `the run called ${instead}.`)
          : "this project has no such workflow.";
        const message = `Expected a call of ${slug}, but ${why}`;
        return [{ check: "calls", message, expected: slug, actual: called }];
      }
      if (sent.some((it) => includes(it, wanted))) return [];
      const actual = sent.slice(0, MOST_NAMED);
      const message = `Expected a call of ${slug} with ${quote(wanted)}, but it was called with ${actual.map(quote).join(" and ")}.`;
      return [{ check: "calls", message, expected: bounded(wanted), actual: bounded(actual) }];
    });
  const unwanted = (not_calls ?? []).flatMap((slug): TestFailure[] => {
    const [first] = byWorkflow.get(idOf(slug)) ?? [];
    if (first === undefined) return [];
    const message = `Expected no call of ${slug}, but it was called with ${quote(first)}.`;
    return [{ check: "not_calls", message, actual: bounded(first) }];
  });
  return [...missing, ...unwanted];
}

/** Why an agent's or a node's attempt to call the workflow came to nothing, if there was one. */
function refusalOf(workflowId: string, tree: TreeRun[]): string | undefined {
  const span = tree
    .flatMap(({ spans }) => spans)
    .find(({ status, data }) => status === "refused" && data.workflow_id === workflowId);
  const ofAgent = errorIn(span?.data.error);
  if (span && ofAgent) {
    const cause = cutText(ofAgent.message.replace(/\s+/g, " "), LONGEST_VALUE);
    return `the call with ${quote(span.data.arguments ?? {})} was refused (${ofAgent.code}): ${cause}`;
  }
  const step = tree
    .flatMap(({ steps }) => steps)
    .find(({ error }) => REFUSALS.includes(errorIn(error)?.code ?? ""));
  return step && `the call that "${step.nodeId}" made was refused: ${errorIn(step.error)?.message}`;
}

function stepFailures({ steps }: Expectations, run: TreeRun): TestFailure[] {
  return Object.entries(steps ?? {}).flatMap(([id, wanted]): TestFailure[] => {
    const inputs = run.steps
      .filter(({ nodeId, status }) => nodeId === id && status !== "skipped")
      .map(({ input }) => objectOf(input));
    if (inputs.some((input) => includes(input, wanted))) return [];
    const [first] = inputs;
    const failure = { check: "steps", expected: bounded({ [id]: wanted }) } as const;
    if (!first) return [{ ...failure, message: `Expected that "${id}" runs, but it did not.` }];
    const [key = "", value = null] =
      Object.entries(wanted).find(([name, it]) => !includes(own(first, name), it)) ?? [];
    const actual = own(first, key) ?? null;
    const message = `Expected that "${id}" has the ${key} ${quote(value)}, but it was ${quote(actual)}.`;
    return [{ ...failure, message, actual: bounded(actual) }];
  });
}

/** An object may have more keys than are wanted, at any depth. A list may not have more items. */
export function includes(actual: Json | undefined, wanted: Json): boolean {
  if (Array.isArray(wanted)) {
    const isAsLong = Array.isArray(actual) && actual.length === wanted.length;
    return isAsLong && wanted.every((item, index) => includes(actual[index], item));
  }
  if (!isJsonObject(wanted)) return actual === wanted;
  return (
    isJsonObject(actual) &&
    Object.entries(wanted).every(([key, value]) => includes(own(actual, key), value))
  );
}

function ruleFailures(rule: OutputRule, output: Json): TestFailure[] {
  const { op, right } = rule;
  const left = outputReference(rule.left);
  const scope = scopeOf(output);
  const actual = scope.find(left);
  let finding = actual === undefined ? "there is no such value." : `it was ${quote(actual)}.`;
  try {
    if (holds({ left, op, right }, scope)) return [];
  } catch (error) {
    finding = `it could not be checked. ${failureOf(error).message}`;
  }
  const wanted = OPERATOR_WORDS[op] + (takesRight(op) ? ` ${quote(right ?? null)}` : "");
  const message = `Expected that ${left} ${wanted}, but ${finding}`;
  return [{ check: "output", message, expected: bounded(right), actual: bounded(actual) }];
}

/** A rule's `right` is taken as it stands, so that a saved answer may hold braces. */
function scopeOf(output: Json): Scope {
  const { limits } = settings();
  const scope = createScope({ root: () => output, schemaOf: () => undefined, limits });
  return { ...scope, value: (literal) => literal };
}

export function quote(value: Json): string {
  return abridged(JSON.stringify(value), LONGEST_QUOTED);
}

/** The run holds the whole of a long value. */
export function bounded(value: Json | undefined): Json | undefined {
  const text = JSON.stringify(value ?? null);
  return text.length > LONGEST_VALUE ? `${cutText(text, LONGEST_VALUE)}…` : value;
}
