import { afterEach, expect, it, vi } from "vitest";
import { gate } from "@/test/web-service";
import { allowEffects, drainRuns, unlessHeld } from "./drain";

afterEach(allowEffects);

it("late in a drain finishes the effect that has begun, and begins no other", async () => {
  const [first, next] = [gate(), vi.fn()];
  void unlessHeld(() => first.opened).then(() => unlessHeld(next));
  // Runs that are idle at once take the drain straight to its second half.
  const drained = vi.fn();
  const draining = drainRuns(() => true, 600_000, new AbortController().signal).then(drained);
  await new Promise((resolve) => setImmediate(resolve));
  expect(drained).not.toHaveBeenCalled();

  first.open();

  await draining;
  expect(next).not.toHaveBeenCalled();
});
