// A process that was frozen may have lost its runs meanwhile. It sends nothing until it has asked.

let watch:
  | { pauseMs: number; seenAt: number; catchUp: () => Promise<void>; done?: Promise<void> }
  | undefined;

/** `catchUp` is called after each pause, and must not fail. Returns the way to stop watching. */
export function watchForPauses(pauseMs: number, catchUp: () => Promise<void>): () => void {
  watch = { pauseMs, seenAt: Date.now(), catchUp };
  const timer = setInterval(() => void caughtUp(), pauseMs / 3).unref();
  return () => {
    clearInterval(timer);
    watch = undefined;
  };
}

/** Looks at the clock itself: on waking, any timer or reply may come before the tick. */
export function caughtUp(): Promise<void> | undefined {
  if (!watch) return undefined;
  const now = Date.now();
  if (now - watch.seenAt > watch.pauseMs) watch.done = watch.catchUp();
  watch.seenAt = now;
  return watch.done;
}
