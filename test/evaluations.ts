import { expect } from "vitest";
import type { Api, Body, Project, Reply } from "./api-client";
import type { Examples, World } from "./api-examples";
import { line } from "./documents";
import { TEST_ADMIN_KEY } from "./keys";

let count = 0;

export function csvForm(content: string | Uint8Array): FormData {
  const form = new FormData();
  form.set("file", new Blob([content as BlobPart]), "cases.csv");
  return form;
}

/** An evaluation set, as one caller reaches it. */
export class TestSet {
  readonly path: string;

  constructor(
    readonly api: Api,
    readonly id: string,
  ) {
    this.path = `/evaluation-sets/${id}`;
  }

  add(cases: object[]): Promise<Body> {
    return this.api.ok("POST", `${this.path}/cases`, { cases });
  }

  addRuns(runs: { id: string }[]): Promise<Body> {
    return this.api.ok("POST", `${this.path}/from-runs`, {
      execution_ids: runs.map(({ id }) => id),
    });
  }

  async import(content: string | Uint8Array, query = ""): Promise<Reply> {
    const headers = { authorization: `Bearer ${TEST_ADMIN_KEY}` };
    const init = { method: "POST", headers, body: csvForm(content) };
    const response = await this.api.request(`/api/v1${this.path}/import${query}`, init);
    return { status: response.status, body: await response.json() };
  }

  async cases(): Promise<Body[]> {
    return (await this.api.ok("GET", `${this.path}/cases`)).data;
  }

  start(body = {}): Promise<Body> {
    return this.api.ok("POST", `${this.path}/evaluations`, body);
  }

  /** The evaluation once it has ended, with its results. */
  async ended({ id }: { id: string }): Promise<Body> {
    const read = () => this.api.ok("GET", `/evaluations/${id}`);
    const status = async () => (await read()).status;
    await expect.poll(status, { timeout: 45_000, interval: 25 }).not.toBe("running");
    const { data: results } = await this.api.ok("GET", `/evaluations/${id}/results`);
    return { ...(await read()), results };
  }

  async evaluate(body = {}): Promise<Body> {
    return this.ended(await this.start(body));
  }
}

export async function newSet(
  { api, id }: Project,
  workflow: { id: string },
  cases: object[] = [],
): Promise<TestSet> {
  const body = { name: `Set ${++count}`, workflow_id: workflow.id };
  const set = new TestSet(api, (await api.ok("POST", `/projects/${id}/evaluation-sets`, body)).id);
  if (cases.length > 0) await set.add(cases);
  return set;
}

/** Adds the ids that its examples share to `ids`. */
export async function evaluationExamples(
  { project, door, run }: World,
  ids: Record<string, string>,
): Promise<Examples> {
  const cases = [{ question: "Leave?", capabilities: ["leave"], answer: "Done" }];
  const spare = () => newSet(project, door, cases);
  const set = await spare();
  const [first, second] = [await set.evaluate(), await set.evaluate()];
  ids["evaluation-sets"] = set.id;
  ids["evaluation-cases"] = (await set.cases())[0].id;
  ids.evaluations = second.id;
  // A project runs only a few evaluations at once, so those that nobody waits for get their own.
  const apart = await project.api.project();
  const started = await newSet(apart, await apart.publish(line("Echo")), [{ question: "Hi?" }]);
  return {
    createEvaluationSet: () => ({ body: { name: `Set ${++count}`, workflow_id: door.id } }),
    updateEvaluationSet: () => ({ body: { name: `Set ${++count}` } }),
    deleteEvaluationSet: async () => ({ ids: { "evaluation-sets": (await spare()).id } }),
    addEvaluationCases: () => ({ body: { cases } }),
    importEvaluationCases: () => ({ body: csvForm("question\nAny news?") }),
    addRunsToEvaluationSet: () => ({ body: { execution_ids: [run.id] } }),
    updateEvaluationCase: () => ({ body: { answer: "Done" } }),
    deleteEvaluationCase: async () => ({
      ids: { "evaluation-cases": (await (await spare()).cases())[0].id },
    }),
    startEvaluation: () => ({ ids: { "evaluation-sets": started.id }, body: { concurrency: 1 } }),
    compareEvaluations: () => ({ query: { baseline: first.id } }),
    deleteEvaluation: async () => ({ ids: { evaluations: (await (await spare()).evaluate()).id } }),
  };
}
