import { isDeepStrictEqual } from "node:util";
import { RECEIPT, stepOfCall, type Arrival, type Evidence } from "./evidence";

const LONGEST_MOVE_MS = 30_000;

export interface Verdict {
  /** By check. All are empty if it passed. */
  violations: Record<string, string[]>;
  /** Calls that were answered, and then made again. */
  repeatedCalls: number;
  /** Calls that a frozen process had begun, and that arrived after another had checkpointed them. */
  lateCalls: number;
  movedRuns: number;
  longestMoveMs: { kill: number; freeze: number };
}

interface Move {
  kind: string;
  id: string;
  fault: "kill" | "freeze";
  milliseconds: number;
}

export function judge(evidence: Evidence): Verdict {
  const calls = groupBy(evidence.arrivals, ({ call }) => call);
  const moves = movesIn(evidence);
  const { repeats, lateCalls } = callsAfterCheckpoints(evidence, calls);
  const repeatedCalls = [...calls.values()].filter(wasRepeated).length;
  const movedRuns = moves.filter(({ kind }) => kind === "run").length;
  const longest = (fault: Move["fault"]): number =>
    moves.reduce((most, it) => (it.fault === fault ? Math.max(most, it.milliseconds) : most), 0);
  const violations = {
    outcomes: wrongOutcomes(evidence, calls),
    repeats,
    keys: wrongKeys(evidence.arrivals),
    orphans: orphans(evidence),
    leftovers: evidence.leftovers,
    moves: moves
      .filter(({ milliseconds }) => milliseconds > LONGEST_MOVE_MS)
      .map((it) => `The ${it.kind} ${it.id} stayed ${it.milliseconds} ms after a ${it.fault}.`),
    surprises: evidence.surprises,
    misses: [
      ...(repeatedCalls === 0 ? ["No fault hit a call in flight."] : []),
      ...(movedRuns === 0 ? ["No run had to move."] : []),
      ...(evidence.deaths.some(({ freeze }) => freeze) && longest("freeze") === 0
        ? ["No frozen process held a run."]
        : []),
      ...(evidence.arrivals.some(({ mishap }) => mishap) ? [] : ["The model never misbehaved."]),
    ],
  };
  const longestMoveMs = { kill: longest("kill"), freeze: longest("freeze") };
  return { violations, repeatedCalls, lateCalls, movedRuns, longestMoveMs };
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** A request that follows a mishap is the model client's own retry. */
function wasRepeated(arrivals: Arrival[]): boolean {
  return arrivals.slice(0, -1).some(({ mishap }) => !mishap);
}

function wrongOutcomes(evidence: Evidence, calls: Map<string, Arrival[]>): string[] {
  const roots = groupBy(
    evidence.runs.filter(({ parentId }) => parentId === null),
    ({ tag }) => tag,
  );
  return evidence.expectations.flatMap(({ tag, status, outcome, alsoCalls = [] }) => {
    const [run, ...twins] = roots.get(tag) ?? [];
    if (twins.length > 0) return [`${tag} was started ${twins.length + 1} times.`];
    if (!run || run.id !== evidence.accepted[tag]) return [`${tag} is not stored under its id.`];
    const found = JSON.stringify(run.outcome).replace(new RegExp(` ?${RECEIPT}`, "g"), "");
    if (run.status !== status || !isDeepStrictEqual(JSON.parse(found), outcome))
      return [
        `${tag} is ${run.status} with ${found}, not ${status} with ${JSON.stringify(outcome)}.`,
      ];
    return alsoCalls.filter((call) => !calls.has(call)).map((call) => `${call} was never made.`);
  });
}

function callsAfterCheckpoints(
  { checkpoints, deaths, expectations }: Evidence,
  calls: Map<string, Arrival[]>,
): { repeats: string[]; lateCalls: number } {
  const kept = groupBy(checkpoints, ({ receipt }) => receipt);
  const mayBeCut = new Set(expectations.filter((it) => it.status === "failed").map((it) => it.tag));
  // Nothing can stop a request that was on its way out when its process froze: one for each step.
  const excuses = deaths.flatMap(
    ({ freeze }) => freeze?.inFlight.map((step) => ({ step, from: freeze.wokenAt })) ?? [],
  );
  const repeats: string[] = [];
  let lateCalls = 0;
  for (const [call, arrivals] of calls) {
    const times = arrivals.flatMap(({ receipt }) => kept.get(receipt) ?? []).map(({ at }) => at);
    if (times.length === 0 && !mayBeCut.has(call.split(/[./]/)[0] ?? ""))
      repeats.push(`No checkpoint holds a reply to ${call}.`);
    const keptAt = Math.min(...times);
    for (const { at } of arrivals.filter(({ at }) => at > keptAt)) {
      const excuse = excuses.findIndex(({ step, from }) => step === stepOfCall(call) && at >= from);
      if (excuse >= 0) lateCalls += excuses.splice(excuse, 1).length;
      else repeats.push(`${call} was made again ${at - keptAt} ms after its checkpoint.`);
    }
  }
  return { repeats, lateCalls };
}

function wrongKeys(arrivals: Arrival[]): string[] {
  const keyed = arrivals.filter(({ key }) => key !== undefined);
  const keysOf = (group: Arrival[]): unknown[] => [...new Set(group.map(({ key }) => key))];
  return [
    ...[...groupBy(keyed, ({ call }) => call)]
      .filter(([, group]) => keysOf(group).length > 1 || keysOf(group).includes(null))
      .map(([call, group]) => `${call} had the keys ${JSON.stringify(keysOf(group))}.`),
    ...[...groupBy(keyed, ({ key }) => key)]
      .filter(([, group]) => group.some(({ call }) => call !== group[0]?.call))
      .map(([key]) => `Different calls share the key ${key}.`),
  ];
}

function orphans({ runs, expectations, accepted }: Evidence): string[] {
  const ends = new Map(runs.map(({ id, finishedAt }) => [id, finishedAt]));
  const families = groupBy(runs, ({ parentId }) => parentId);
  const strays = runs
    .filter(({ parentId, finishedAt }) => {
      if (parentId === null) return false;
      return !ends.has(parentId) || (ends.get(parentId) !== null && finishedAt === null);
    })
    .map(({ tag, status }) => `The child ${tag} is ${status}, and its parent is gone or final.`);
  const miscounts = expectations.flatMap(({ tag, status, children }) => {
    const found = families.get(accepted[tag] ?? "")?.length ?? 0;
    const isRight = status === "failed" ? found <= children : found === children;
    return isRight ? [] : [`${tag} has ${found} children, not ${children}.`];
  });
  return [...strays, ...miscounts];
}

/** For all that a process held when it died or froze, the time until it no longer did. */
function movesIn({ handovers, deaths, endedAt }: Evidence): Move[] {
  const deathsOf = groupBy(deaths, ({ processId }): string | null => processId);
  return [...groupBy(handovers, ({ kind, id }) => `${kind} ${id}`).values()].flatMap((history) =>
    history.flatMap(({ kind, id, processId, at: since }, index) => {
      const until = history[index + 1]?.at ?? endedAt;
      return (deathsOf.get(processId) ?? [])
        .filter(({ at, freeze }) => at < until && since < (freeze?.wokenAt ?? Infinity))
        .map(({ at, freeze }): Move => {
          const milliseconds = Math.min(until, freeze?.wokenAt ?? Infinity) - at;
          return { kind, id, fault: freeze ? "freeze" : "kill", milliseconds };
        });
    }),
  );
}
