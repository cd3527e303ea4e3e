import { useState, useTransition } from "react";
import { type ActionError, type ActionResult, settle } from "./api";

interface ActionState<Arguments extends unknown[]> {
  run: (...args: Arguments) => void;
  /** Stays true until the page that `onSuccess` navigates to, or refreshes, is on screen. */
  pending: boolean;
  error: ActionError | null;
}

/** Calls a server action on behalf of a form or a button. */
export function useAction<Arguments extends unknown[], Value>(
  action: (...args: Arguments) => Promise<ActionResult<Value>>,
  onSuccess?: (value: Value) => void,
): ActionState<Arguments> {
  const [pending, startTransition] = useTransition();
  const [error, setError] = useState<ActionError | null>(null);

  function run(...args: Arguments): void {
    setError(null);
    startTransition(async () => {
      const result = await settle(action(...args));
      if (result.ok) startTransition(() => onSuccess?.(result.value));
      else setError(result.error);
    });
  }

  return { run, pending, error };
}
