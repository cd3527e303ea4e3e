import type { Evidence } from "./evidence";
import { groupBy, type Verdict } from "./verdict";

const EXAMPLES = 10;

/** The rows of the table in docs/figures.md, and then the first violations of each check. */
export function summary(evidence: Evidence, verdict: Verdict): string {
  const { expectations, accepted, runs, arrivals, deaths, restarts, outages } = evidence;
  const kills = deaths.filter(({ freeze }) => !freeze);
  const mishaps = [...groupBy(arrivals, ({ mishap }) => mishap)].filter(([mishap]) => mishap);
  const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;
  const { kill, freeze } = verdict.longestMoveMs;
  const rows = {
    "Runs accepted": Object.keys(accepted).length,
    "Of those, meant to fail": expectations.filter(({ status }) => status === "failed").length,
    "Child runs": runs.filter(({ parentId }) => parentId).length,
    "Kills (of those, for good)": `${kills.length} (${kills.filter((it) => it.forGood).length})`,
    Freezes: deaths.length - kills.length,
    "Restarts of PostgreSQL": restarts,
    "Silences of the database": outages.silences,
    "Full disks": outages.fullDisks,
    "Heavy neighbours": outages.neighbours,
    "Model mishaps": mishaps.map(([mishap, { length }]) => `${mishap} ${length}`).join(", "),
    "Calls to the model and the service": new Set(arrivals.map(({ call }) => call)).size,
    "Calls in flight that were made again": verdict.repeatedCalls,
    "Late calls of a woken process": verdict.lateCalls,
    "Runs moved": verdict.movedRuns,
    "Longest move after a kill": seconds(kill),
    "Longest move after a freeze": seconds(freeze),
    Violations: Object.values(verdict.violations).flat().length,
  };
  return [
    ...Object.entries(rows).map(([name, figure]) => `${name.padEnd(38)}${figure}`),
    ...Object.entries(verdict.violations)
      .filter(([, lines]) => lines.length > 0)
      .flatMap(([check, lines]) => [`\n${check}: ${lines.length}`, ...lines.slice(0, EXAMPLES)]),
  ].join("\n");
}
