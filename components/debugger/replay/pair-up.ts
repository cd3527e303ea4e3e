import { groupBy } from "@/lib/core/group-by";

/** At least one of the two is there. */
export interface Pair<Item> {
  left?: Item;
  right?: Item;
}

/**
 * Pairs the items of two lists in linear time: by the first of `keys`, then what remains by the
 * next. Items with one key pair in order. The result is in the order of `right`, with each item
 * that only `left` has after the one that it followed there.
 */
export function pairUp<Item>(
  left: readonly Item[],
  right: readonly Item[],
  keys: ((item: Item) => string)[],
): Pair<Item>[] {
  const pairs = right.map((item): Pair<Item> & { right: Item } => ({ right: item }));
  const pairOf = new Map<Item, Pair<Item>>();
  for (const keyOf of keys) {
    const unpaired = left.filter((item) => !pairOf.has(item));
    const free = groupBy(unpaired.reverse(), keyOf);
    for (const pair of pairs) {
      pair.left ??= free.get(keyOf(pair.right))?.pop();
      if (pair.left) pairOf.set(pair.left, pair);
    }
  }
  const first: Pair<Item>[] = [];
  const followers = new Map<Pair<Item>, Pair<Item>[]>();
  let lone = first;
  for (const item of left) {
    const pair = pairOf.get(item);
    if (pair) followers.set(pair, (lone = []));
    else lone.push({ left: item });
  }
  return [...first, ...pairs.flatMap((pair) => [pair, ...(followers.get(pair) ?? [])])];
}
