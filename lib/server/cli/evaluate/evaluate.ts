import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, StartError } from "@/lib/core/errors";
import type { Page } from "@/lib/core/page";
import { nearest } from "@/lib/core/parse";
import type {
  Added,
  Comparison,
  EvaluationDetail,
  ResultView,
  SetView,
} from "@/lib/features/evaluations/views";
import { describeAdded } from "@/lib/features/evaluations/wording";
import { connect, isUnreachable, type Client } from "../client";
import { findProject } from "../find";
import { printable } from "../printable";
import { refuseFileError } from "../read-paths";
import type { ServerOptions } from "../server-options";
import { stopSignal } from "../stop-signal";
import { linesOf, type Report } from "./report";

export interface EvaluateOptions extends ServerOptions {
  cases?: string;
  workflow?: string;
  draft?: true | string[];
  connection?: string;
  judge?: string;
  concurrency?: string;
  minAccuracy?: string;
  baseline?: true | string;
  json?: boolean;
}

const SLOWEST_POLL_MS = 1000;
/** An evaluation survives a restart of its server, so the command waits this long for one. */
const PATIENCE_MS = 120_000;
const INTERRUPTED = 130;

/** Exits with 1 if the evaluation falls short, and with 2 if it could not be run or compared. */
export async function evaluate(name: string, options: EvaluateOptions): Promise<void> {
  try {
    const least = percentOf(options.minAccuracy);
    const signal = stopSignal();
    const client = await connect(options);
    const report = await run(client, name, options, signal).finally(() => client.close());
    const text = options.json ? JSON.stringify(report, null, 2) : linesOf(report).join("\n");
    console.log(printable(text));
    process.exitCode = signal.aborted ? INTERRUPTED : Number(fallsShort(report, least, options));
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    console.error(printable(error.message));
    process.exitCode = 2;
  }
}

/** A share such as 0.9 would pass nearly anything, so it is refused. */
function percentOf(text: string | undefined): number | null {
  if (text === undefined) return null;
  const percent = /^\d+(\.\d+)?%?$/.test(text) ? parseFloat(text) : NaN;
  if (percent === 0 || (percent > 1 && percent <= 100)) return percent;
  throw new StartError("--min-accuracy is a percentage up to 100, such as 90.");
}

function fallsShort(
  { evaluation: { status, passed, cases }, comparison }: Report,
  least: number | null,
  { baseline }: EvaluateOptions,
): boolean {
  if (status !== "finished") throw new StartError("The evaluation was cancelled.");
  if (baseline && !comparison?.cases)
    throw new StartError("There is no earlier evaluation of these cases to compare with.");
  const hasLost = Boolean(baseline && comparison?.lost);
  return hasLost || 100 * passed < (least ?? (baseline ? 0 : 100)) * cases;
}

async function run(
  client: Client,
  name: string,
  options: EvaluateOptions,
  signal: AbortSignal,
): Promise<Report> {
  const { draft, connection, judge, concurrency, baseline } = options;
  const set = await prepareSet(client, name, options);
  // Before anything is paid for.
  if (typeof baseline === "string")
    await client.call("GET", `/evaluations/${encodeURIComponent(baseline)}`);
  const { id } = await client.call<EvaluationDetail>(
    "POST",
    `/evaluation-sets/${set.id}/evaluations`,
    {
      drafts: draft === true ? "all" : draft,
      connection,
      judge,
      concurrency: concurrency && (Number(concurrency) || concurrency),
    },
  );
  const evaluation = await follow(client, id, signal);
  const other = typeof baseline === "string" ? baseline : evaluation.baseline_id;
  const comparison = other
    ? await client.call<Comparison>("GET", `/evaluations/${id}/comparison?baseline=${other}`)
    : null;
  return { set: set.name, evaluation, comparison, wrong: await wrongResults(client, id) };
}

async function prepareSet(
  client: Client,
  key: string,
  { project, cases, workflow }: EvaluateOptions,
): Promise<SetView> {
  const bytes = cases === undefined ? null : await readFile(cases).catch(refuseFileError);
  const address = `/projects/${await findProject(client, project)}/evaluation-sets`;
  const { data: sets } = await client.call<Page<SetView>>("GET", address);
  let set = sets.find(({ id, name }) => id === key || name === key);
  if (set && workflow) {
    const { slug } = await client.call<{ slug: string }>("GET", `/workflows/${set.workflow_id}`);
    if (![slug, set.workflow_id].includes(workflow))
      throw new StartError(`The set "${set.name}" asks ${slug}, not ${workflow}.`);
  }
  if (!set && bytes && workflow)
    set = await client.call<SetView>("POST", address, { name: key, workflow_id: workflow });
  if (!set) {
    const guess = nearest(
      key,
      sets.map(({ name }) => name),
    );
    const hint = guess ? `Did you mean "${guess}"?` : "Make one with --cases and --workflow.";
    throw new StartError(`There is no evaluation set "${key}". ${hint}`);
  }
  if (!bytes) return set;
  const form = new FormData();
  form.set("file", new Blob([bytes]), "cases.csv");
  const added = await client.call<Added>(
    "POST",
    `/evaluation-sets/${set.id}/import?replace=true`,
    form,
  );
  console.error(printable([describeAdded(added), ...added.notes].join("\n")));
  return set;
}

/** Ctrl-C cancels it. */
async function follow(client: Client, id: string, signal: AbortSignal): Promise<EvaluationDetail> {
  let lastHeard = Date.now();
  let tenths = 0;
  for (let pause = 20; ; pause = Math.min(2 * pause, SLOWEST_POLL_MS)) {
    try {
      if (signal.aborted) await client.call("POST", `/evaluations/${id}/cancel`);
      const evaluation = await client.call<EvaluationDetail>("GET", `/evaluations/${id}`);
      const { status, checked, cases } = evaluation;
      if (status !== "running") return evaluation;
      const reached = Math.floor((10 * checked) / cases);
      if (reached > tenths) console.error(`Checked ${checked} of ${cases}.`);
      [tenths, lastHeard] = [reached, Date.now()];
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      if (signal.aborted || Date.now() - lastHeard > PATIENCE_MS)
        throw new StartError(`${messageOf(error)} The evaluation goes on when the server is back.`);
    }
    await sleep(pause);
  }
}

async function wrongResults(client: Client, id: string): Promise<ResultView[]> {
  const results: ResultView[] = [];
  for (let cursor: string | null = "0"; cursor;) {
    const address = `/evaluations/${id}/results?passed=false&limit=200&cursor=${cursor}`;
    const page: Page<ResultView> = await client.call("GET", address);
    results.push(...page.data);
    cursor = page.next_cursor;
  }
  return results;
}
