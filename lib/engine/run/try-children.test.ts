import { expect, it } from "vitest";
import { StepError } from "@/lib/core/errors";
import { gate } from "@/test/web-service";
import { TryChildren } from "./try-children";

it("cancels the children of a failed try, and waits for those that are begun meanwhile too", async () => {
  const children = new TryChildren();
  const [first, second] = [gate(), gate()];
  const signals = [];
  const run = ({ opened }) =>
    children.run({ signal: new AbortController().signal }, ({ signal }) => {
      signals.push(signal);
      return opened;
    });
  void run(first).then(() => run(second));
  let isDone = false;
  const cancelled = children.cancel().then(() => (isDone = true));

  first.open();
  await new Promise(setImmediate);
  expect(signals.map(({ reason }) => reason)).toEqual(Array(2).fill(expect.any(StepError)));
  expect(isDone).toBe(false);
  second.open();
  await cancelled;
});
