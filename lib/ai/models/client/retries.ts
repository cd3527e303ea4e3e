import type { ModelFailure } from "../protocol/failure";

export const RETRY_POLICY = {
  /** For failures other than a rate limit. */
  attempts: 3,
  firstDelayMs: 500,
  longestDelayMs: 30_000,
  /** How long a request waits for a rate limit to pass. */
  rateLimitMs: 120_000,
  /** The longest that a server may ask a request to wait, which is then waited in full. */
  longestAskedMs: 600_000,
};

export type RetryPolicy = typeof RETRY_POLICY;

/** The failures of one request, and how long to wait after each. */
export class Retries {
  failures = 0;
  private rateLimits = 0;
  private limitedMs = 0;

  constructor(private readonly policy: RetryPolicy) {}

  /** Null means to give up. */
  delayAfter({ code, facts }: ModelFailure): number | null {
    this.failures += 1;
    if (!facts.retry) return null;
    if (code === "model_rate_limited") return this.delayForRateLimit(facts.retryAfterMs);
    const others = this.failures - this.rateLimits;
    if (others >= this.policy.attempts) return null;
    return Math.min(facts.retryAfterMs ?? this.backoff(others), this.policy.longestDelayMs);
  }

  private delayForRateLimit(askedMs: number | undefined): number | null {
    const { firstDelayMs, rateLimitMs, longestAskedMs } = this.policy;
    const leftMs = rateLimitMs - this.limitedMs;
    if (leftMs <= 0 || (askedMs ?? 0) > longestAskedMs) return null;
    this.rateLimits += 1;
    // Requests that were refused together must not come back together.
    const delay =
      askedMs === undefined
        ? Math.min(this.backoff(this.rateLimits), leftMs)
        : Math.max(askedMs, firstDelayMs) + Math.random() * (firstDelayMs + askedMs / 10);
    this.limitedMs += delay;
    return delay;
  }

  private backoff(failures: number): number {
    const { firstDelayMs, longestDelayMs } = this.policy;
    return Math.min(firstDelayMs * 2 ** (failures - 1), longestDelayMs) * (1 + Math.random() / 2);
  }
}
