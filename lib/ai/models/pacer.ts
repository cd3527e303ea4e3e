import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { MINUTE_MS } from "@/lib/core/deadline";
import { database } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";
import type { ConnectionOptions } from "@/lib/projects/settings-views";

/** Takes the connection's next start if it is due. Otherwise it tells how long that is off. */
const TAKE_START = `
  WITH taken AS (
    UPDATE connections SET last_request_at = now()
    WHERE id = $1 AND coalesce(last_request_at + $2 * interval '1 ms' <= now(), true)
    RETURNING id
  )
  SELECT greatest(1, extract(epoch FROM last_request_at - now()) * 1000 + $2)::float8 AS wait
  FROM connections WHERE id = $1 AND NOT EXISTS (SELECT FROM taken)`;

/** By the connection's id, since its open requests outlast a change to it. */
const pacers = new LRUCache<string, Pacer>({ max: 10_000, memoMethod: (id) => new Pacer(id) });

export function pacerOf(connectionId: string, options: ConnectionOptions): Pacer {
  const pacer = pacers.memo(connectionId);
  pacer.setLimits(options);
  return pacer;
}

/**
 * Holds a connection's requests to its limits, in the order that they came. The starts are spaced
 * through the database, so that all processes share the rate. Each counts its own open requests.
 */
export class Pacer {
  private readonly open = new PQueue();
  /** Only the first in line asks the database. */
  private readonly starting = new PQueue({ concurrency: 1 });
  private gapMs = 0;

  constructor(private readonly connectionId: string) {}

  /** The new limits also hold for the requests that are waiting. */
  setLimits({ max_concurrent, requests_per_minute }: ConnectionOptions): void {
    this.open.concurrency = max_concurrent ?? Infinity;
    this.gapMs = requests_per_minute ? MINUTE_MS / requests_per_minute : 0;
  }

  run<Result>(send: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    const sendInTurn = async (): Promise<Result> => {
      if (this.gapMs > 0) await this.starting.add(() => this.awaitStart(signal), { signal });
      return send();
    };
    return this.open.add(sendInTurn, { signal });
  }

  private async awaitStart(signal: AbortSignal): Promise<void> {
    while (this.gapMs > 0) {
      const { rows } = await throughOutage(() =>
        database().pool.query<{ wait: number }>(TAKE_START, [this.connectionId, this.gapMs]),
      );
      if (!rows[0]) return;
      await sleep(Math.min(rows[0].wait, this.gapMs), undefined, { signal });
    }
  }
}
