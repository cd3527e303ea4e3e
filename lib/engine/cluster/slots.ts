import type { Run } from "../run/run";

/**
 * Counts the runs in this process's memory. Only roots take a slot: a child must never queue behind
 * the parent that waits for it.
 */
export class Slots {
  private readonly roots = new Map<string, number>();
  private holds = 0;

  constructor(private readonly onChange: () => void) {}

  get taken(): number {
    return this.roots.size;
  }

  /** Not even a child is here. */
  get isIdle(): boolean {
    return this.holds === 0;
  }

  /** Returns the way to let go, which must be called once. Holds on one run share its slot. */
  hold(run: Pick<Run, "id" | "rootId">): () => void {
    this.count(run, 1);
    return () => this.count(run, -1);
  }

  private count({ id, rootId }: Pick<Run, "id" | "rootId">, change: number): void {
    this.holds += change;
    if (id !== rootId) return;
    const before = this.roots.size;
    const holds = (this.roots.get(id) ?? 0) + change;
    if (holds > 0) this.roots.set(id, holds);
    else this.roots.delete(id);
    if (this.roots.size !== before) this.onChange();
  }
}
