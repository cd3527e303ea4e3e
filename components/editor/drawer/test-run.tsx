import { FlaskConical } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { ActionResult } from "@/components/api";
import { once } from "@/components/idempotency";
import { InputForm } from "@/components/run/input-form";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useAction } from "@/components/use-action";
import type { JsonObject } from "@/lib/core/json";
import { startTestRun } from "@/lib/server/actions/editor";
import { useEditor, useEditorState } from "../editor-context";
import { pinsToSend, usePinned } from "../pins/use-pinned";
import { draftRefusal } from "../state/draft-refusal";
import { startOf, startSchema } from "../state/start-node";
import { stops } from "../state/store";
import { ProblemList } from "./problem-list";
import { RunOutcome } from "./run-outcome";
import { useTestRun } from "./use-test-run";

const NO_FIELDS: JsonObject = { type: "object", properties: {} };

export function TestRun({ isChosen }: { isChosen: boolean }): ReactNode {
  const session = useEditor();
  const { autosave, store, workflowId } = session;
  const isInputPinned = usePinned(useEditorState((state) => startOf(state)?.id ?? ""));
  const schema = useEditorState(startSchema);
  const isOnShow = useEditorState((state) => state.drawer === "test");
  const hasProblems = useEditorState((state) => stops(state, "run"));
  const inputSide = useRef<HTMLDivElement>(null);
  const [runId, setRunId] = useState<string | null>(null);
  const run = useTestRun(runId, isChosen);

  async function start(input: JsonObject): Promise<ActionResult<{ id: string }>> {
    const error = await draftRefusal(store, autosave);
    return error
      ? { ok: false, error }
      : once("test run", startTestRun)(workflowId, input, pinsToSend(session, "form"));
  }

  const starting = useAction(start, ({ id }) => setRunId(id));
  const { error } = starting;

  useEffect(() => {
    const cameByTab = document.activeElement?.role === "tab";
    if (isOnShow && !cameByTab)
      inputSide.current?.querySelector<HTMLElement>("input, textarea, button")?.focus();
  }, [isOnShow]);

  function result(): ReactNode {
    if (hasProblems && (error?.code === "invalid_workflow" || runId === null)) {
      return (
        <>
          <p className="mb-1 font-medium">Mend these, and the draft can run</p>
          <div className="-mx-2">
            <ProblemList />
          </div>
        </>
      );
    }
    if (error && error.code !== "invalid_input" && error.code !== "invalid_workflow") {
      return <Callout tone="danger">{error.message}</Callout>;
    }
    if (run.error) return <LoadError error={run.error} onRetry={run.refetch} />;
    if (run.data) return <RunOutcome run={run.data} />;
    if (runId !== null) return <SkeletonRows rows={3} />;
    return (
      <EmptyState
        icon={FlaskConical}
        title="Try the draft"
        description="Nodes light up as they run. Its calls to models and services are real."
        className="h-full py-0"
      />
    );
  }

  return (
    <div className="grid h-full grid-cols-[minmax(16rem,2fr)_3fr] divide-x">
      <div ref={inputSide} className="relative overflow-y-auto p-4">
        {isInputPinned && (
          <p className="mb-3 text-ink-muted">Start is pinned, so its pin is the input.</p>
        )}
        <InputForm
          schema={isInputPinned ? NO_FIELDS : schema}
          problems={error?.code === "invalid_input" ? error.problems : undefined}
          pending={starting.pending}
          onSubmit={starting.run}
        />
      </div>
      <div
        role="group"
        aria-label="Result"
        tabIndex={0}
        className="relative overflow-y-auto p-4 -outline-offset-2"
      >
        {result()}
      </div>
    </div>
  );
}
