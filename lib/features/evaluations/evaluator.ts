// An evaluation's progress is its rows that have no verdict yet, so any process can go on with it.
// A claim only spares work: a case's run has a fixed id, and a verdict is written once.
import { randomUUID } from "node:crypto";
import { messageOf } from "@/lib/core/errors";
import { database, prisma } from "@/lib/platform/db/client";
import { repeat } from "@/lib/platform/repeat";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { isHeld } from "@/lib/projects/hold";
import { setEvaluator } from "./handle";
import { planOf } from "./plan";
import { runCase } from "./run-case";

const HEARTBEATS_OF_A_CLAIM = 3;

const ABANDONED = "SELECT id FROM evaluations WHERE status = 'running' AND claimed_until < now()";
const CLAIM = `
  UPDATE evaluations SET claim = $1, claimed_until = now() + $2 * interval '1 ms'
  WHERE status = 'running' AND (claim = $1 OR id = ANY($3) AND (claim IS NULL OR claimed_until < now()))
  RETURNING id`;

/** Without `takesOver`, the process works only on what it was asked to start. Returns the way to stop. */
export function startEvaluator({ takesOver }: { takesOver: boolean }): () => void {
  const { heartbeat } = settings().intervals;
  const processId = randomUUID();
  const going = new Map<string, AbortController>();
  let hasClaims = false;
  let isStopped = false;

  /** Also renews this process's claims, and drops what was cancelled or taken over. */
  async function claim(wanted: string[]): Promise<void> {
    const before = [...going];
    const values = [processId, HEARTBEATS_OF_A_CLAIM * heartbeat, wanted];
    const { rows } = await database().pool.query<{ id: string }>(CLAIM, values);
    const own = rows.map(({ id }) => id);
    for (const [id, controller] of before) if (!own.includes(id)) controller.abort();
    for (const id of own) if (!going.has(id) && !isStopped) void work(id);
    hasClaims = going.size > 0;
  }

  /** After a fault the claim stands, so the next heartbeat tries again. */
  async function work(id: string): Promise<void> {
    const controller = new AbortController();
    going.set(id, controller);
    try {
      await evaluate(id, controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) log().warn(`An evaluation paused: ${messageOf(error)}`);
    }
    controller.abort();
    going.delete(id);
  }

  const stopBeating = repeat("look after evaluations", heartbeat, async () => {
    const rows = takesOver ? (await database().pool.query<{ id: string }>(ABANDONED)).rows : [];
    const abandoned = rows.length === 0 || (await isHeld()) ? [] : rows.map(({ id }) => id);
    if (hasClaims || abandoned.length > 0) await claim(abandoned);
  });
  setEvaluator({ take: (id) => claim([id]) });
  return () => {
    isStopped = true;
    stopBeating();
    for (const controller of going.values()) controller.abort();
  };
}

async function evaluate(id: string, signal: AbortSignal): Promise<void> {
  const evaluation = await prisma().evaluation.findUnique({
    where: { id },
    include: {
      results: { where: { passed: null }, select: { id: true }, orderBy: { position: "asc" } },
    },
  });
  if (!evaluation) return;
  const plan = planOf(evaluation);
  // One iterator for all, so that each case is taken once.
  const queue = evaluation.results.values();
  async function takeCases(): Promise<void> {
    for (const result of queue) {
      signal.throwIfAborted();
      await runCase(result.id, plan, signal);
    }
  }
  await Promise.all(Array.from({ length: plan.concurrency }, takeCases));
  await prisma().evaluation.updateMany({
    where: { id, status: "running" },
    data: { status: "finished", finishedAt: new Date() },
  });
}
