/** `setTimeout` fires at once when given more than this. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const MINUTE_MS = 60_000;

/** Calls back at a time, however far off, and returns the way to call that off. */
export function atTime(time: number, callback: () => void): () => void {
  let timer: ReturnType<typeof setTimeout>;
  const arm = (): void => {
    const left = time - Date.now();
    timer =
      left > LONGEST_TIMER_MS
        ? setTimeout(arm, LONGEST_TIMER_MS)
        : setTimeout(callback, Math.max(left, 0));
  };
  arm();
  return () => clearTimeout(timer);
}

/** Runs `work` with a signal that aborts with `outer`, or at the deadline with `reason()`. */
export async function withDeadline<Result>(
  outer: AbortSignal,
  deadline: number,
  reason: () => Error,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const follow = (): void => controller.abort(outer.reason);
  const expire = (): void => controller.abort(reason());
  if (outer.aborted) follow();
  else if (deadline <= Date.now()) expire();
  outer.addEventListener("abort", follow);
  const callOff = atTime(deadline, expire);
  try {
    return await work(controller.signal);
  } finally {
    callOff();
    outer.removeEventListener("abort", follow);
  }
}
