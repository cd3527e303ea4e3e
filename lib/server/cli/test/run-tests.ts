import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { StartError } from "@/lib/core/errors";
import type { Page } from "@/lib/core/page";
import { isTestProblem } from "@/lib/core/workflow/tests";
import type { TestReport, TestResult } from "@/lib/features/testing/views";
import type { WorkflowSummary, WorkflowView } from "@/lib/projects/views";
import { connect, type Client } from "../client";
import { findProject, findWorkflow } from "../find";
import { printable } from "../printable";
import { refuseFileError } from "../read-paths";
import type { ServerOptions } from "../server-options";
import { junitXml, type Suite } from "./junit";

export interface TestOptions extends ServerOptions {
  junit?: string;
  json?: boolean;
}

/** Exits with 1 if a test failed, and with 2 if the tests could not be run. */
export async function runTests(keys: string[], options: TestOptions): Promise<void> {
  try {
    const client = await connect(options);
    const suites = await runSuites(client, keys, options).finally(() => client.close());
    const passed = suites.reduce((sum, suite) => sum + suite.passed, 0);
    const failed = suites.reduce((sum, suite) => sum + suite.failed, 0);
    if (options.json) console.log(JSON.stringify({ passed, failed, suites }, null, 2));
    console.error(
      suites.length > 0 ? `${passed} passed, ${failed} failed.` : "There are no tests.",
    );
    if (options.junit) {
      await mkdir(path.dirname(options.junit), { recursive: true }).catch(refuseFileError);
      await writeFile(options.junit, junitXml(suites)).catch(refuseFileError);
    }
    if (failed > 0) process.exitCode = 1;
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}

async function runSuites(client: Client, keys: string[], options: TestOptions): Promise<Suite[]> {
  const suites: Suite[] = [];
  for (const workflow of await chosen(client, keys, options.project)) {
    // In a run of all, a draft that equals its published version would only repeat others' tests.
    const callers = keys.length > 0 || workflow.has_unpublished_changes;
    const suite = { slug: workflow.slug, ...(await testOne(client, workflow, callers)) };
    if (suite.results.length === 0) continue;
    suites.push(suite);
    if (!options.json) console.log(printable(linesOf(suite).join("\n")));
  }
  return suites;
}

async function chosen(
  client: Client,
  keys: string[],
  project?: string,
): Promise<WorkflowSummary[]> {
  if (keys.length > 0)
    return Promise.all([...new Set(keys)].map((key) => findWorkflow(client, key, project)));
  const address = `/projects/${await findProject(client, project)}/workflows`;
  return (await client.call<Page<WorkflowSummary>>("GET", address)).data;
}

/** A draft that cannot run counts as one failed test, so that the others are still tested. */
async function testOne(
  client: Client,
  { id }: WorkflowSummary,
  callers: boolean,
): Promise<TestReport> {
  const { slug, name, problems } = await client.call<WorkflowView>("GET", `/workflows/${id}`);
  const fatal = problems.filter((problem) => !isTestProblem(problem));
  if (fatal.length === 0) return client.call("POST", `/workflows/${id}/test`, { callers });
  const result: TestResult = {
    ...{ workflow_id: id, workflow_slug: slug, workflow_name: name },
    ...{ name: "The draft is valid", passed: false, execution_id: null, duration_ms: 0 },
    notes: [],
    failures: fatal.map(({ node_id, message }) => ({
      check: "invalid",
      message: node_id ? `${node_id}: ${message}` : message,
    })),
  };
  return { passed: 0, failed: 1, results: [result] };
}

function linesOf({ slug, results }: Suite): string[] {
  const lines = results.flatMap(
    ({ workflow_slug, name, passed, execution_id, failures, notes }) => [
      `  ${passed ? "pass" : "FAIL"}  ${workflow_slug === slug ? "" : `${workflow_slug}: `}${name}`,
      ...[...failures.map(({ message }) => message), ...notes].map((line) => `        ${line}`),
      ...(!passed && execution_id ? [`        Run ${execution_id}`] : []),
    ],
  );
  return [slug, ...lines];
}
