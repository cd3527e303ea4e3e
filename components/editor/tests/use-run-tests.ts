import { useState } from "react";
import { type ActionError, settle } from "@/components/api";
import { runTests } from "@/lib/server/actions/editor";
import { useEditor } from "../editor-context";
import { draftRefusal } from "../state/draft-refusal";
import { noteResults } from "./test-results";

export interface TestRunner {
  /** Without a name, every test. */
  run: (name?: string) => void;
  running: { name?: string } | null;
  error: ActionError | null;
  /** The last run found no test, here or in a workflow that reaches this one. */
  foundNone: boolean;
}

export function useRunTests(): TestRunner {
  const { autosave, store, workflowId } = useEditor();
  const [running, setRunning] = useState<TestRunner["running"]>(null);
  const [error, setError] = useState<ActionError | null>(null);
  const [foundNone, setFoundNone] = useState(false);

  async function test(name?: string): Promise<ActionError | null> {
    const refusal = await draftRefusal(store, autosave);
    if (refusal) return refusal;
    const { draft } = store.getState();
    const result = await settle(runTests(workflowId, { name }));
    if (!result.ok) return result.error;
    noteResults(store, draft, result.value, name === undefined ? "all" : "one");
    setFoundNone(result.value.results.length === 0);
    return null;
  }

  function run(name?: string): void {
    if (running) return;
    setRunning({ name });
    setError(null);
    void test(name)
      .then(setError)
      .finally(() => setRunning(null));
  }

  return { run, running, error, foundNone };
}
