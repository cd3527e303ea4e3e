// One budget for the large bodies that a process holds in memory. Work that finds no room waits.
import { AsyncLocalStorage } from "node:async_hooks";
import { settings } from "@/lib/platform/settings/settings";

/** A claim of this size neither counts nor waits, so ordinary work never queues behind heavy work. */
const FREE_BYTES = 64 * 1024;

interface Waiter {
  claim: Claim;
  bytes: number;
  resolve: () => void;
}

/** What one owner, such as a project, holds and waits for. */
interface Account {
  bytes: number;
  waiting: Set<Waiter>;
  /** The claims that were let past the budget. */
  overdrawn: Set<Claim>;
}

const accounts = new Map<string, Account>();
const current = new AsyncLocalStorage<Claim>();
let totalBytes = 0;

/**
 * The bytes that one request, effect or run holds. It gets more if the budget has room, or if its
 * owner is within an equal share of it.
 *
 * Holders may wait for more, and a run waits for its children, so that alone could deadlock. One claim
 * of each owner is therefore let past the budget, and then one of those below it, and so on. The
 * lowest of them waits for no other, so it always finishes.
 */
export class Claim {
  private bytes = 0;
  private isReleased = false;
  private controller: AbortController | undefined;

  constructor(
    private readonly owner: string,
    private readonly id?: string,
    /** The ids of the claims whose work waits for this one's. */
    private readonly above: string[] = [],
  ) {}

  get size(): number {
    return this.bytes;
  }

  /** Aborts when it is released. */
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.isReleased) this.controller.abort();
    return this.controller.signal;
  }

  /** Makes it the claim that `currentClaim` gives during `work`. */
  run<Result>(work: () => Result): Result {
    return current.run(this, work);
  }

  /** Takes the bytes if there is room for them now, and nobody of its owner is waiting. */
  tryTake(bytes: number): boolean {
    const isFree = this.bytes + bytes <= FREE_BYTES;
    if (!isFree && (accounts.get(this.owner)?.waiting.size || !this.fits(bytes))) return false;
    this.add(bytes);
    return true;
  }

  /** Waits for room. Rejects if the claim is released first. */
  async take(bytes: number): Promise<void> {
    if (bytes === 0 || this.tryTake(bytes)) return;
    const { signal } = this;
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      this.account.waiting.add({ claim: this, bytes, resolve });
      Claim.admitWaiting();
    });
  }

  /** Counts a result that is in memory already, and that `source` has made room for. */
  keep(bytes: number, source: Claim): void {
    if (this.isReleased) return;
    this.add(bytes);
    const overdrawn = accounts.get(this.owner)?.overdrawn;
    if (bytes > FREE_BYTES && overdrawn?.has(source)) overdrawn.add(this);
  }

  release(): void {
    if (this.isReleased) return;
    this.add(-this.bytes);
    this.isReleased = true;
    this.controller?.abort();
    const account = accounts.get(this.owner);
    if (!account) return;
    account.overdrawn.delete(this);
    for (const waiter of account.waiting) if (waiter.claim === this) account.waiting.delete(waiter);
    if (account.bytes === 0 && account.waiting.size === 0) accounts.delete(this.owner);
    Claim.admitWaiting();
  }

  private get account(): Account {
    const account = accounts.get(this.owner) ?? {
      bytes: 0,
      waiting: new Set(),
      overdrawn: new Set(),
    };
    accounts.set(this.owner, account);
    return account;
  }

  private add(bytes: number): void {
    if (this.isReleased) return;
    const counted = (held: number): number => Math.max(0, held - FREE_BYTES);
    const change = counted(this.bytes + bytes) - counted(this.bytes);
    this.bytes += bytes;
    if (change === 0) return;
    this.account.bytes += change;
    totalBytes += change;
  }

  private fits(bytes: number): boolean {
    const budget = settings().inFlightBytes;
    const account = accounts.get(this.owner);
    const share = budget / (accounts.size + (account ? 0 : 1));
    return totalBytes + bytes <= budget || (account?.bytes ?? 0) + bytes <= share;
  }

  private mayOverdraw({ overdrawn }: Account): boolean {
    return [...overdrawn].every((it) => it === this || this.above.includes(it.id ?? ""));
  }

  /** In the order in which they came, within each owner. */
  private static admitWaiting(): void {
    for (const account of accounts.values()) {
      let isFirst = true;
      for (const waiter of account.waiting) {
        const { claim, bytes } = waiter;
        if (!isFirst || !claim.fits(bytes)) {
          isFirst = false;
          if (!claim.mayOverdraw(account)) continue;
          account.overdrawn.add(claim);
        }
        account.waiting.delete(waiter);
        claim.add(bytes);
        waiter.resolve();
      }
    }
  }
}

/** That of the request or the effect under way, if any. */
export function currentClaim(): Claim | undefined {
  return current.getStore();
}

/** For work that no other claim waits on. */
export async function withClaim<Result>(
  owner: string,
  work: (claim: Claim) => Promise<Result>,
): Promise<Result> {
  const claim = new Claim(owner);
  try {
    return await claim.run(() => work(claim));
  } finally {
    claim.release();
  }
}

export function bytesInFlight(): number {
  return totalBytes;
}
