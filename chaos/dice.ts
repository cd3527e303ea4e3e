import { createHash } from "node:crypto";

/** Draws by name and not in turn, so that a seed gives the same draws whatever order they come in. */
export class Dice {
  constructor(private readonly seed: number) {}

  /** A whole number from 0 up to, but not including, `sides`. */
  roll(name: string, sides: number): number {
    return createHash("sha256").update(`${this.seed} ${name}`).digest().readUInt32BE() % sides;
  }

  pick<Item>(name: string, items: readonly Item[]): Item {
    const item = items[this.roll(name, items.length)];
    if (item === undefined) throw new Error(`There is nothing to pick for "${name}".`);
    return item;
  }
}
