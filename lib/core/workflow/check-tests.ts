import type { Problem } from "../errors";
import { isJsonObject, objectOf, type Json } from "../json";
import { ERROR_BRANCH } from "../node-definition";
import { check } from "../parse";
import type { Stub } from "../run";
import type { Graph, GraphNode } from "./graph";
import { ifReadable, parseExpression } from "./reference";
import { ruleProblems } from "./rule";
import {
  callOf,
  MAX_TESTS,
  nameOfTest,
  namesService,
  outputReference,
  testSchema,
  type WorkflowTest,
} from "./tests";

type Fault = Pick<Problem, "message" | "path">;

export interface CheckedTest {
  name: string;
  /** Null if it has problems. */
  test: WorkflowTest | null;
  problems: Problem[];
}

/** What is wrong with the section as a whole. Its tests are then not looked at. */
function sectionProblem(section: Json | undefined): Problem | null {
  const fault = !Array.isArray(section ?? [])
    ? "tests must be a list."
    : Array.isArray(section) &&
      section.length > MAX_TESTS &&
      `A workflow has at most ${MAX_TESTS} tests, and this one has ${section.length}.`;
  return fault ? { code: "invalid_test", message: fault, node_id: null, path: "tests" } : null;
}

/** Without a graph, stubs of nodes are not checked. Whether a slug exists is for the project to say. */
export function checkTests(section: Json | undefined, graph: Graph | null): CheckedTest[] {
  const whole = sectionProblem(section);
  if (whole) return [{ name: "tests", test: null, problems: [whole] }];
  const names = new Set<string>();
  return (Array.isArray(section) ? section : []).map((typed, index) => {
    const name = nameOfTest(typed, index);
    const checked = check(testSchema, typed);
    const faults: Fault[] = checked.ok ? faultsOf(checked.value, graph) : checked.problems;
    if (names.has(name)) faults.push({ message: "Another test has this name.", path: "name" });
    names.add(name);
    const problems = faults.map(({ message, path }) => ({
      code: "invalid_test",
      message: `The test "${name}": ${message}`,
      node_id: null,
      path: path ? `tests.${index}.${path}` : `tests.${index}`,
    }));
    return { name, test: checked.ok && faults.length === 0 ? checked.value : null, problems };
  });
}

function faultsOf(test: WorkflowTest, graph: Graph | null): Fault[] {
  const { calls, not_calls, output } = test.expect;
  const faults = Object.entries(test.stubs ?? {}).flatMap(([key, value]): Fault[] => {
    const node = graph?.byId.get(key);
    const stub = node && nodeStub(node, value);
    const fault = node && node === graph?.start ? "Give the test an input instead." : stub;
    if (typeof fault !== "string") return [];
    return [{ message: `"${key}" cannot be stubbed so. ${fault}`, path: `stubs.${key}` }];
  });
  for (const key of ["user_name", "user_email", "user_attributes", "user_groups"] as const) {
    if (test[key] && !test.user_id)
      faults.push({ message: `${key} needs a user_id to belong to.`, path: key });
  }
  const wanted = new Set(calls?.map((call) => callOf(call).slug));
  for (const [index, slug] of (not_calls ?? []).entries()) {
    const message = `"${slug}" is in both calls and not_calls.`;
    if (wanted.has(slug)) faults.push({ message, path: `expect.not_calls.${index}` });
  }
  for (const [index, rule] of (output ?? []).entries()) {
    const path = `expect.output.${index}`;
    faults.push(...pathFaults(rule.left, `${path}.left`), ...ruleProblems(rule, `${path}.right`));
  }
  return faults;
}

function pathFaults(left: string, path: string): Fault[] {
  if (ifReadable(() => parseExpression(outputReference(left)))?.length === 1) return [];
  const message = `"${left}" is not a path in the output. Write one such as response or items[0].id, or $ for all of it.`;
  return [{ message, path }];
}

/** The stub with the branch that its output implies, or why the node cannot have it. */
export function nodeStub({ definition, config, outgoing }: GraphNode, output: Json): Stub | string {
  const fields = isJsonObject(output) ? output : {};
  const isFailure = Object.keys(fields).length === 1 && isJsonObject(fields.error);
  if (isFailure && outgoing.some(({ branch }) => branch === ERROR_BRANCH))
    return { output, branch: ERROR_BRANCH };
  const branches = definition.branches?.(objectOf(config));
  if (!branches) return { output, branch: null };
  if (!definition.defaultBranch) return "It only chooses a branch: stub what it reads.";
  const branch = fields.decision ?? definition.defaultBranch;
  if (typeof branch === "string" && branches.includes(branch)) return { output, branch };
  return `Its decision must be one of ${branches.join(", ")}.`;
}

/** The keys of `stubs` that are no node's id or service's name, and so must name a workflow. */
export function stubbedWorkflows(
  tests: CheckedTest[],
  isNode: (id: string) => boolean,
): { target: string; path: string }[] {
  return tests.flatMap(({ test }, index) =>
    Object.keys(test?.stubs ?? {})
      .filter((key) => !isNode(key) && !namesService(key))
      .map((target) => ({ target, path: `tests.${index}.stubs.${target}` })),
  );
}
