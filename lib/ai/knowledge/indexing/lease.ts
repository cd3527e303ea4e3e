import { settings } from "@/lib/platform/settings/settings";

/** When work that is claimed now is free for another process, unless the claim is renewed. */
export function leaseEnd(): Date {
  return new Date(Date.now() + settings().intervals.death);
}

export async function whileRenewing<Result>(
  renew: (until: Date) => Promise<unknown>,
  work: () => Promise<Result>,
): Promise<Result> {
  let renewal: Promise<unknown> | undefined;
  const beat = (): void => void (renewal = renew(leaseEnd()).catch(() => undefined));
  const timer = setInterval(beat, settings().intervals.heartbeat);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    // A late renewal would undo the release that follows.
    await renewal;
  }
}
