import { useSyncExternalStore } from "react";

interface Clock {
  subscribe: (onTick: () => void) => () => void;
  read: () => number;
}

/** One timer, however many rows show a time. */
function createClock(period: number): Clock {
  const listeners = new Set<() => void>();
  let timer: ReturnType<typeof setInterval> | undefined;
  return {
    read: () => Math.floor(Date.now() / period) * period,
    subscribe: (onTick) => {
      if (listeners.size === 0)
        timer = setInterval(() => listeners.forEach((tick) => tick()), period);
      listeners.add(onTick);
      return () => {
        listeners.delete(onTick);
        if (listeners.size === 0) clearInterval(timer);
      };
    },
  };
}

const CLOCKS = { fast: createClock(100), slow: createClock(10_000) };

/** The time, kept current. Null on the server, whose clock and time zone are not the reader's. */
export function useNow(pace: keyof typeof CLOCKS): number | null {
  return useSyncExternalStore(CLOCKS[pace].subscribe, CLOCKS[pace].read, () => null);
}
