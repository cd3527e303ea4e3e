import type { CallSpanData } from "@/lib/core/call-span";
import type { RunEvents } from "@/lib/core/event-views";
import { isFinal, type RunStatus } from "@/lib/core/run";
import { leadsStraightToEnd } from "@/lib/core/workflow/graph";
import { engine } from "@/lib/engine/handle";
import type { Actor } from "@/lib/platform/access/actor";
import { sharedRead } from "@/lib/platform/db/together";
import { derivedId } from "@/lib/platform/ids";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { authorizeShape, readExecution } from "./read";
import { readEvents, parseEventId, type EventPosition } from "./read-events";
import { wordedFor } from "./worded-for";

const DONE_ID = "done";

/** Only stored events have an id. */
export type RunEvent = {
  [Name in keyof RunEvents]: { event: Name; id?: string; data: RunEvents[Name] };
}[keyof RunEvents];

/** Null says that there is nothing new, every few seconds. Nothing is held until the first read. */
export type EventFeed = (signal: AbortSignal) => AsyncGenerator<RunEvent | null>;

/** The events of a run after `lastEventId`. Null if that was the last. */
export async function followExecution(
  actor: Actor,
  id: string,
  lastEventId?: string,
): Promise<EventFeed | null> {
  const { role, snapshotId, seesValues, shown } = await authorizeShape(actor, id);
  if (lastEventId === DONE_ID) return null;
  const after = parseEventId(lastEventId);
  const answering = role === "member" && (await answeringSteps(id, snapshotId));
  return async function* (signal) {
    for await (const event of eventsOf(id, after, signal)) {
      if (!event || (event.event === "text" && !seesValues)) yield null;
      else if (answering) yield forMember(actor, event, answering);
      else yield { ...event, data: shown(event.data) } as RunEvent;
    }
  };
}

async function* eventsOf(
  id: string,
  start: EventPosition,
  signal: AbortSignal,
): AsyncGenerator<RunEvent | null> {
  if (signal.aborted) return;
  const following = engine().follow(id);
  const close = (): void => following.close();
  const text = (stepId?: string): RunEvent[] =>
    following.takeText(stepId).map((data) => ({ event: "text", data }));
  signal.addEventListener("abort", close);
  let after = start;
  let lastStatus = "running";
  try {
    for (let news = await following.next(); news !== "closed"; news = await following.next()) {
      if (news === "records") {
        // The run first: if it reads as final, all of its records are already there.
        const [run] = await sharedRead<{ status: RunStatus }>({
          name: "run-status",
          text: "SELECT status FROM executions WHERE id = $1",
          values: [id],
        });
        if (!run) return;
        for await (const { place, ...record } of readEvents(id, after)) {
          if (record.event === "call") yield* text(record.data.step_id);
          else if (record.data.status !== "running") yield* text(record.data.id);
          after = place;
          yield { ...record, id: place.join(".") };
        }
        if (isFinal(run.status))
          return yield { event: "done", id: DONE_ID, data: await readExecution(id) };
        const status = run.status === "waiting" ? "waiting" : "running";
        if (status !== lastStatus) yield { event: "status", data: { status } };
        lastStatus = status;
        yield null;
      }
      yield* text();
    }
  } finally {
    signal.removeEventListener("abort", close);
    close();
  }
}

/** The steps that lead straight to an End. What any other says is not meant for the user. */
async function answeringSteps(id: string, snapshotId: string): Promise<Set<string>> {
  const nodes = (await loadSnapshot(snapshotId)).graph?.nodes ?? [];
  return new Set(nodes.filter(leadsStraightToEnd).map((node) => derivedId(id, node.id)));
}

/**
 * A member may read a run's answer, its files and the list of its children, but no steps, arguments
 * or results. A query shows only what is in those files.
 */
function forMember(actor: Actor, event: RunEvent, answering: Set<string>): RunEvent | null {
  if (event.event === "step") return null;
  if (event.event === "text") return answering.has(event.data.step_id) ? event : null;
  if (event.event === "status") return event;
  if (event.event === "done") return { ...event, data: wordedFor(actor, "member", event.data) };
  if (event.data.kind === "query") return answering.has(event.data.step_id) ? event : null;
  if (event.data.kind === "mcp" && event.data.status !== "refused") {
    const { tool } = event.data.data as { tool: string };
    const data = { tool, arguments: {}, output: null, error: null };
    return { ...event, data: { ...event.data, data } };
  }
  if (event.data.child_id === null) return null;
  const { workflow_id, workflow_name, version } = event.data.data as CallSpanData;
  const data = { workflow_id, workflow_name, version, arguments: {}, output: null, error: null };
  return { ...event, data: { ...event.data, data } };
}
