// A process that was frozen may have lost its runs meanwhile. It sends nothing until it has asked.

/** Far less than it takes to be given up for dead. */
const PAUSE_MS = 3000;
const TICK_MS = 1000;

let watch: { seenAt: number; catchUp: () => Promise<void>; done?: Promise<void> } | undefined;

/** `catchUp` is called after each pause, and must not fail. Returns the way to stop watching. */
export function watchForPauses(catchUp: () => Promise<void>): () => void {
  watch = { seenAt: Date.now(), catchUp };
  const timer = setInterval(() => void caughtUp(), TICK_MS).unref();
  return () => {
    clearInterval(timer);
    watch = undefined;
  };
}

/** Looks at the clock itself: on waking, any timer or reply may come before the tick. */
export function caughtUp(): Promise<void> | undefined {
  if (!watch) return undefined;
  const now = Date.now();
  if (now - watch.seenAt > PAUSE_MS) watch.done = watch.catchUp();
  watch.seenAt = now;
  return watch.done;
}
