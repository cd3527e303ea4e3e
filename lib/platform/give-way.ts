import { setImmediate as nextTurn } from "node:timers/promises";
import { MEGABYTE } from "@/lib/core/limits";

const LONGEST_TURN_MS = 20;

/** The items, with a pause for other requests and runs whenever going through them has taken a while. */
export async function* givingWay<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let since = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - since < LONGEST_TURN_MS) continue;
    await giveWay();
    since = performance.now();
  }
}

/** Each pass over a large value takes a while, so others are served between one and the next. */
export async function giveWayAfter(bytes: number): Promise<void> {
  if (bytes > MEGABYTE) await giveWay();
}

/** An immediate that is set while input is handled runs before any timer or new input, so it takes two. */
async function giveWay(): Promise<void> {
  await nextTurn();
  await nextTurn();
}
