// A browser keeps six connections to a server, for all of its tabs, and a stream holds one. So a
// hidden tab lets go of its stream, and finished runs are replayed a few at a time.
import { EventSource } from "eventsource";
import { fetchAsUser } from "@/components/api";
import type { RunEvents } from "@/lib/core/event-views";
import { type Activity, NO_ACTIVITY, withCall, withText } from "./activity";

const REOPEN_MS = 2000;
const REPLAYS_AT_ONCE = 2;

interface Listener {
  onChange?: (activity: Activity) => void;
  /** A wait for a person began or ended. */
  onWait?: () => void;
  onDone: (activity: Activity) => void;
}

function openEvents(id: string, from: Activity, listener: Listener): EventSource {
  const { onChange, onWait, onDone } = listener;
  // The browser's own cannot send a token.
  const source = new EventSource(`/api/v1/executions/${id}/events`, { fetch: fetchAsUser });
  let activity = from;
  let hasWaited = false;

  function on<Name extends "call" | "text">(
    name: Name,
    apply: (activity: Activity, event: RunEvents[Name]) => Activity,
  ): void {
    source.addEventListener(name, ({ data }: MessageEvent<string>) => {
      activity = apply(activity, JSON.parse(data) as RunEvents[Name]);
      onChange?.(activity);
    });
  }

  on("call", withCall);
  on("text", withText);
  // One call or branch can wait for a person while others keep the run going.
  for (const name of ["status", "step", "call"] as const) {
    source.addEventListener(name, ({ data }: MessageEvent<string>) => {
      const isWaiting = (JSON.parse(data) as RunEvents[typeof name]).status === "waiting";
      hasWaited ||= isWaiting;
      if (isWaiting || name === "status") onWait?.();
    });
  }
  source.addEventListener("done", () => {
    source.close();
    if (hasWaited) onWait?.();
    onDone(activity);
  });
  return source;
}

/** Follows a run to its end, through a restart of the server too. Returns the way to stop. */
export function followRun(id: string, listener: Required<Listener>): () => void {
  let latest = NO_ACTIVITY;
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function close(): void {
    clearTimeout(timer);
    source?.close();
  }

  function open(): void {
    close();
    if (document.hidden) return;
    source = openEvents(id, latest, {
      onChange: (activity) => listener.onChange((latest = activity)),
      onWait: listener.onWait,
      onDone: (activity) => {
        stop();
        listener.onDone(activity);
      },
    });
    // It tries again by itself after a lost connection, but not after an error status.
    source.onerror = () => {
      if (source?.readyState === EventSource.CLOSED) timer = setTimeout(open, REOPEN_MS);
    };
  }

  function stop(): void {
    close();
    document.removeEventListener("visibilitychange", open);
  }

  document.addEventListener("visibilitychange", open);
  open();
  return stop;
}

const waiting: (() => void)[] = [];
let replaying = 0;

/** All that a finished run did. The last to ask is served first: it is the one at the end of the page. */
export async function replayRun(id: string, signal: AbortSignal): Promise<Activity> {
  if (replaying < REPLAYS_AT_ONCE) replaying += 1;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    signal.throwIfAborted();
    return await new Promise((onDone, reject) => {
      const source = openEvents(id, NO_ACTIVITY, { onDone });
      source.onerror = ({ code }) => {
        source.close();
        // An embedded chat may not read the run of a turn that was added in our own.
        if (code === 404) return onDone(NO_ACTIVITY);
        reject(new Error("The calls behind this answer could not be loaded."));
      };
    });
  } finally {
    const next = waiting.pop();
    if (next) next();
    else replaying -= 1;
  }
}
