import type { RunEvents } from "@/lib/core/event-views";

export type Call = RunEvents["call"];

/** What a run has been seen to do. */
export interface Activity {
  /** In the order in which they started. */
  calls: Call[];
  /** What each step has said, by its id. */
  texts: Record<string, string>;
  /** The step that spoke last. */
  speaker: string | null;
}

export const NO_ACTIVITY: Activity = { calls: [], texts: {}, speaker: null };

/** A stream that is opened again repeats itself, so a call is known by its id. */
export function withCall(activity: Activity, call: Call): Activity {
  const isKnown = activity.calls.some(({ id }) => id === call.id);
  const calls = isKnown
    ? activity.calls.map((known) => (known.id === call.id ? call : known))
    : [...activity.calls, call];
  return { ...activity, calls };
}

export function withText(activity: Activity, event: RunEvents["text"]): Activity {
  const { step_id: speaker, offset, text } = event;
  const said = (activity.texts[speaker] ?? "").slice(0, offset) + text;
  return { ...activity, texts: { ...activity.texts, [speaker]: said }, speaker };
}

export function textOf({ texts, speaker }: Activity): string {
  return speaker === null ? "" : (texts[speaker] ?? "");
}
