import { useState } from "react";
import { sameJson } from "../document/values";

/**
 * Holds what is typed for a value, which may say more than the value does: `1.` is 1. It gives way
 * when the value changes from elsewhere, as by undo. The setter takes the value that now goes with it.
 */
export function useTyped<Value, Typed>(
  value: Value,
  show: (value: Value) => Typed,
): [Typed, (typed: Typed, value: Value) => void] {
  const [held, setHeld] = useState(() => ({ value, typed: show(value) }));
  const current = sameJson(held.value, value) ? held : { value, typed: show(value) };
  if (current !== held) setHeld(current);
  return [current.typed, (typed, next) => setHeld({ typed, value: next })];
}
