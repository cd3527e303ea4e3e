import { ArrowUpRight, Square } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { runAddress } from "@/components/addresses";
import { RunTasks } from "@/components/tasks/inline-tasks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { JsonView } from "@/components/ui/json-view";
import { ButtonLink } from "@/components/ui/link";
import { OfflinePlannerNotice } from "@/components/ui/offline-planner-notice";
import { StatusBadge } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import { useAction } from "@/components/use-action";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import { isJsonObject, type Json } from "@/lib/core/json";
import { isFinal, type RunError } from "@/lib/core/run";
import { stopRunAction } from "@/lib/server/actions/runs";
import { useEditor, useEditorState } from "../editor-context";
import { StepRow } from "./step-row";

const Markdown = lazy(async () => ({
  default: (await import("@/components/ui/markdown")).Markdown,
}));

const MOST_STEPS = 200;

export function RunOutcome({ run }: { run: ExecutionDetail }): ReactNode {
  const { projectId } = useEditor();
  const stopping = useAction(stopRunAction);
  return (
    <div className="flex flex-col gap-3">
      <div className="-my-1 flex items-center gap-2">
        <span role="status" className="flex">
          <StatusBadge status={run.status} />
        </span>
        <Duration
          from={run.started_at}
          to={run.finished_at}
          className="mr-auto text-xs text-ink-faint"
        />
        {!isFinal(run.status) && (
          <Button size="sm" loading={stopping.pending} onClick={() => stopping.run(run.id)}>
            <Square />
            Stop
          </Button>
        )}
        <ButtonLink variant="ghost" size="sm" href={runAddress(projectId, run.id)}>
          Open in the Debugger
          <ArrowUpRight />
        </ButtonLink>
      </div>
      {stopping.error && <Callout tone="danger">{stopping.error.message}</Callout>}
      <RunTasks run={run} />
      {run.error && run.status !== "cancelled" && <Failure error={run.error} />}
      {run.warnings.map(({ message }, index) => (
        <Callout key={index} tone="warning">
          {message}
        </Callout>
      ))}
      {run.status === "succeeded" && (
        <div role="group" aria-label="Output">
          <Output value={run.output} input={run.input} />
        </div>
      )}
      {run.offline_planner && <OfflinePlannerNotice projectId={projectId} />}
      {run.steps.length > 0 && (
        <ul aria-label="Steps" className="divide-y card">
          {run.steps.slice(0, MOST_STEPS).map((step) => (
            <StepRow key={step.id} step={step} />
          ))}
          {run.steps.length > MOST_STEPS && (
            <li className="px-2.5 py-1.5 text-ink-muted">
              The Debugger has the other {run.steps.length - MOST_STEPS} steps.
            </li>
          )}
        </ul>
      )}
    </div>
  );
}

/** An agent's answer reads as its user will see it. Its step has the JSON. */
function Output({ value, input }: { value: Json; input: Json }): ReactNode {
  const answer = isJsonObject(value) && Object.keys(value).length === 1 ? value.response : null;
  if (typeof answer !== "string") return <JsonView value={value} />;
  return (
    <div className="rounded-md border bg-subtle px-3 py-2.5">
      <Suspense fallback={<p className="whitespace-pre-wrap">{answer}</p>}>
        <Markdown quoted={input}>{answer}</Markdown>
      </Suspense>
    </div>
  );
}

function Failure({ error: { code, message, node_id } }: { error: RunError }): ReactNode {
  const { store } = useEditor();
  const isOnCanvas = useEditorState(({ nodes }) => node_id !== null && nodes.has(node_id));

  function show(): void {
    store.getState().selectNode(node_id);
    store.setState({ reveal: { nodeId: node_id } });
  }

  const action = isOnCanvas && (
    <Button size="sm" onClick={show}>
      Show the node
    </Button>
  );
  return (
    <Callout
      tone="danger"
      title={<span className="font-mono text-xs">{code}</span>}
      action={action}
    >
      {message}
    </Callout>
  );
}
