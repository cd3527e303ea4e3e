import { useState } from "react";
import type { ActionError, ActionResult } from "@/components/api";
import { useAction } from "@/components/use-action";
import type { ConnectionTest } from "@/lib/ai/models/test-connection";

interface TestState {
  run: () => void;
  pending: boolean;
  error: ActionError | null;
  /** Null once the values differ from those that were tested. */
  result: ConnectionTest | null;
}

export function useConnectionTest(
  test: (body: unknown) => Promise<ActionResult<ConnectionTest>>,
  body: unknown,
): TestState {
  const [tested, setTested] = useState<{ values: string; result: ConnectionTest } | null>(null);
  const values = JSON.stringify(body);
  const { run, pending, error } = useAction(test, (result) => setTested({ values, result }));
  const isCurrent = !pending && error === null && tested?.values === values;
  return { run: () => run(body), pending, error, result: isCurrent ? tested.result : null };
}
