import { LRUCache } from "lru-cache";

interface AttemptCounter {
  consume: (
    key: string,
    rule: { window: number; max: number },
  ) => Promise<{ allowed: boolean; retryAfter: number | null }>;
}

/**
 * Counts attempts in fixed windows. better-auth's own counter starts afresh only after a quiet
 * window, so steady sign-ins from one office would add up to a refusal.
 */
export function createAttemptCounter(): AttemptCounter {
  const windows = new LRUCache<string, { endsAt: number; attempts: number }>({ max: 10_000 });
  return {
    consume: (key, { window: seconds, max }) => {
      const now = Date.now();
      const open = windows.get(key);
      const window =
        open && open.endsAt > now ? open : { endsAt: now + seconds * 1000, attempts: 0 };
      window.attempts += 1;
      windows.set(key, window);
      const allowed = window.attempts <= max;
      return Promise.resolve({
        allowed,
        retryAfter: allowed ? null : Math.ceil((window.endsAt - now) / 1000),
      });
    },
  };
}
