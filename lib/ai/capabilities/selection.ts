import type { Warning } from "@/lib/core/errors";
import { isOpenToRun } from "@/lib/core/groups";
import { own } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import type { InputBindings } from "@/lib/core/node-definition";
import type { Pin, PinnedLink, PinnedLinks } from "@/lib/core/run";
import { loadSnapshots } from "@/lib/projects/snapshots";
import type { Offer } from "./candidates";
import { CAPABILITY_CAP, discover, type SkipReason } from "./discovery";
import type { NodeRules } from "./node-rules";
import { rankRoster, type Asked } from "./ranking";
import {
  newRoster,
  packStandings,
  type PackedStandings,
  type Roster,
  type RosterEntry,
  type Standing,
} from "./roster";
import { loadOfferWith } from "./stand-in";

export type CallablePin = Pin & { bindings?: InputBindings };

/** It has a `rank` if the step's workflows were ranked, from 1. */
export type VisiblePin = CallablePin & { tool_name: string; rank?: number };

export interface Offered {
  visible: VisiblePin[];
  /** What the visible workflows call in their turn. */
  links: PinnedLinks;
  /** The ids of those whose calls a person approves first. */
  approvals?: string[];
}

/** What a step may call, pinned. It is checkpointed, so it names snapshots and holds no tool. */
export interface Selection extends Offered {
  skipped: { workflow_id: string; workflow_name: string; reason: SkipReason; rank?: number }[];
  /** Stands for `skipped`, where that would be long. */
  packed?: PackedStandings;
  /** More are eligible than are visible. */
  isRanked?: true;
  warning?: Warning;
}

interface DiscoverySettings extends NodeRules {
  disabled: string[];
  approvals?: string[];
  maxCalls: number;
  maxOffered?: number;
}

const rosters = new WeakMap<Offer, Roster>();

/** Every workflow of the project, as published now or, in a test, as it would be. */
export async function selectByDiscovery(
  run: RunFacts,
  { approvals = [], maxOffered = CAPABILITY_CAP, ...options }: DiscoverySettings,
  ask: () => Promise<Asked> = async () => ({ request: "" }),
): Promise<Selection> {
  const standIns = run.rehearsal?.kind === "test" ? run.rehearsal.standIns : undefined;
  const offer = await loadOfferWith(run.projectId, standIns);
  const roster = rosterOf(run.projectId, offer, offer.drafted);
  const { workflowId, ancestors } = run;
  const standings: Standing[] = roster.entries.map(() => 0);
  const skipped: Selection["skipped"] = [];
  const listed: string[] = [];
  let eligible: number[] = [];
  for (const { candidate, reason } of discover(offer.candidates, {
    workflowId,
    ancestors,
    run,
    ...options,
  })) {
    const { workflow_id, workflow_name, slug } = candidate;
    const position = positionIn(roster, workflow_id);
    if (approvals.includes(workflow_id) || approvals.includes(slug)) listed.push(workflow_id);
    if (reason === null) eligible.push(position);
    else {
      standings[position] = reason;
      skipped.push({ workflow_id, workflow_name, reason });
    }
  }

  let ranked: Pick<Selection, "isRanked" | "warning"> | null = null;
  if (eligible.length > maxOffered) {
    const allowed = new Uint8Array(standings.length);
    for (const position of eligible) allowed[position] = 1;
    const { order, warning } = await rankRoster(roster, allowed, await ask());
    order.forEach((position, index) => (standings[position] = index + 1));
    eligible = order.slice(0, maxOffered);
    ranked = { isRanked: true, warning: warning ?? undefined };
  }
  const offered = offerOf(roster, eligible, standings);
  const selection = {
    ...offered,
    approvals: [...new Set([...offered.approvals, ...listed])],
    ...ranked,
  };
  if (!ranked && skipped.length <= CAPABILITY_CAP) return { ...selection, skipped };
  return { ...selection, skipped: [], packed: await packStandings(roster, standings) };
}

/** The entries at these positions, as a step is given them. */
export function offerOf(
  { entries }: Roster,
  positions: number[],
  standings: Standing[],
): Required<Offered> {
  const offered: Required<Offered> = { visible: [], links: {}, approvals: [] };
  for (const position of positions) {
    const callable = entries[position]?.callable;
    if (!callable) continue;
    const rank = standings[position];
    offered.visible.push(
      typeof rank === "number" && rank > 0 ? { ...callable.pin, rank } : callable.pin,
    );
    if (callable.needs_approval) offered.approvals.push(callable.pin.workflow_id);
  }
  const links = positions.flatMap((it) => Object.entries(entries[it]?.callable?.links ?? {}));
  return { ...offered, links: Object.fromEntries(links) };
}

/** A run of a workflow in `drafted` is a run of a draft, which has no version. */
export function rosterOf(projectId: string, offer: Offer, drafted?: Set<string>): Roster {
  const known = rosters.get(offer);
  if (known) return known;
  const entries = offer.candidates.map(
    ({ workflow_id, workflow_name, slug, published }): RosterEntry => {
      if (!published?.tool || !published.offered_to_agents)
        return { workflow_id, workflow_name, slug, callable: null };
      const pin = {
        tool_name: published.tool.name,
        workflow_id,
        workflow_name,
        version: drafted?.has(workflow_id) ? null : published.version,
        snapshot_id: published.snapshot_id,
        bindings: offer.bindingsOf(workflow_id),
      };
      const links = offer.pinLinks(offer.linksOf(workflow_id));
      return {
        workflow_id,
        workflow_name,
        slug,
        callable: { pin, links, needs_approval: published.needs_approval },
      };
    },
  );
  const roster = newRoster(projectId, entries);
  rosters.set(offer, roster);
  return roster;
}

const positions = new WeakMap<Roster, Map<string, number>>();

function positionIn(roster: Roster, workflowId: string): number {
  let byId = positions.get(roster);
  if (!byId) {
    byId = new Map(roster.entries.map(({ workflow_id }, position) => [workflow_id, position]));
    positions.set(roster, byId);
  }
  return byId.get(workflowId) ?? -1;
}

/** The workflows that a builder picked, as published when the run started. */
export async function selectByHand(run: RunFacts, keys: string[]): Promise<Selection> {
  const links = keys.map(
    (key): PinnedLink =>
      own(run.links, key) ?? { workflow_id: key, workflow_name: key, published: null },
  );
  const distinct = new Map(links.map((link) => [link.workflow_id, link]));
  const snapshots = await loadSnapshots(links.flatMap((link) => link.published?.snapshot_id ?? []));
  const selection: Selection = { visible: [], skipped: [], links: run.links };
  for (const { published, workflow_id, workflow_name } of distinct.values()) {
    const snapshot = published && snapshots.get(published.snapshot_id);
    const skip = (reason: SkipReason): void =>
      void selection.skipped.push({ workflow_id, workflow_name, reason });
    if (!snapshot) skip("not published");
    else if (!snapshot.waysIn.includes("agent")) skip("not offered to agents");
    else if (!isOpenToRun(snapshot.groups, run)) skip("not open to this user");
    else if (!snapshot.graph) skip("invalid snapshot");
    else selection.visible.push({ ...published, bindings: snapshot.graph.bindings ?? undefined });
  }
  selection.approvals = links.filter((it) => it.needs_approval).map((it) => it.workflow_id);
  return selection;
}
