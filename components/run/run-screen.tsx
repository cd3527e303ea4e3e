"use client";

import { useQueryClient } from "@tanstack/react-query";
import { MessagesSquare, Pencil } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { editorAddress } from "@/components/addresses";
import { ApiError } from "@/components/api";
import { chatAddress } from "@/components/chat/addresses";
import { once } from "@/components/idempotency";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { ButtonLink } from "@/components/ui/link";
import { Page } from "@/components/ui/page-layout";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useAction } from "@/components/use-action";
import { UseThisButton } from "@/components/use-this/use-this-button";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import { isFinal } from "@/lib/core/run";
import type { PublishedWorkflowView } from "@/lib/projects/views";
import { startRunAction } from "@/lib/server/actions/runs";
import { InputForm } from "./input-form";
import { RunResult } from "./run-result";
import { suggestedMessages, Suggestions } from "./suggestions";
import { executionKey, useExecution } from "./use-execution";

interface RunScreenProps {
  workflow: PublishedWorkflowView;
  canBuild: boolean;
  canChat: boolean;
  /** Shown at the foot of the page. */
  children?: ReactNode;
}

export function RunScreen(props: RunScreenProps): ReactNode {
  const { workflow, canBuild, children } = props;
  const queryClient = useQueryClient();
  const runId = useSearchParams().get("run") || null;
  const { data: execution, error: readError } = useExecution(runId);
  const [filled, setFilled] = useState<{ times: number; input?: JsonObject }>({ times: 0 });
  // A run that the page was opened on fills the form, once. Later ones leave it to the user.
  const [openedOn] = useState(runId);
  if (execution?.id === openedOn && filled.times === 0) {
    const sent = Object.entries(execution.input).filter(
      ([name]) => !workflow.bound_fields.includes(name),
    );
    setFilled({ times: 1, input: Object.fromEntries(sent) });
  }

  const start = useAction(once("run", startRunAction), (started) => {
    // Even if it is final already, its calls have yet to be read.
    const detail: ExecutionDetail = {
      ...started,
      status: "running",
      steps: [],
      children: [],
      ancestors: [],
    };
    queryClient.setQueryData(executionKey(started.id), detail);
    window.history.pushState(null, "", `?run=${started.id}`);
  });
  const isUnanswered = start.error?.code === "unreachable";
  const going = execution !== undefined && !isFinal(execution.status);

  function ask(message: string): void {
    if (start.pending) return;
    setFilled({ times: filled.times + 1, input: { message } });
    start.run(workflow.id, { message });
  }

  return (
    <Page className="flex max-w-3xl flex-col gap-6 sm:py-10">
      <Heading {...props} />
      <InputForm
        key={filled.times}
        className="card p-4"
        schema={workflow.input_schema}
        initialInput={filled.input}
        problems={start.error?.problems}
        pending={start.pending}
        onSubmit={(input) => start.run(workflow.id, input)}
      />
      {start.error && !start.error.problems?.length && (
        <Callout
          tone="danger"
          title={isUnanswered ? "The run may not have started" : "The run did not start"}
        >
          {start.error.message}
          {isUnanswered && " Sending the same input again will not run it twice."}
        </Callout>
      )}
      {readError && (
        <Callout
          tone="danger"
          title={execution ? "Lost touch with this run" : "This run cannot be shown"}
        >
          {readError instanceof ApiError && readError.status === 404
            ? "It was deleted, or somebody else started it. You can start a new one above."
            : readError.message}
        </Callout>
      )}
      {runId && !execution && !readError && <SkeletonRows rows={3} className="card" />}
      {execution && <RunResult key={execution.id} execution={execution} canBuild={canBuild} />}
      {!going && (
        <Suggestions
          title={execution ? "Try another" : "Try asking"}
          messages={suggestedMessages(workflow.input_schema).filter(
            (message) => message !== execution?.input.message,
          )}
          onPick={ask}
        />
      )}
      {children}
    </Page>
  );
}

function Heading({ workflow, canBuild, canChat }: RunScreenProps): ReactNode {
  return (
    <div>
      <div className="flex flex-wrap items-center gap-2.5">
        <h1 className="min-w-0 text-2xl font-semibold tracking-tight wrap-anywhere">
          {workflow.name}
        </h1>
        <Badge title="The published version" className="mr-auto">
          v{workflow.version}
        </Badge>
        {canChat && (
          <ButtonLink variant="primary" href={chatAddress(workflow.project_id, workflow.id)}>
            <MessagesSquare />
            Open in Chat
          </ButtonLink>
        )}
        <UseThisButton
          projectId={workflow.project_id}
          workflowId={workflow.id}
          version={workflow.version}
        />
        {canBuild && (
          <ButtonLink href={editorAddress(workflow.project_id, workflow.id)}>
            <Pencil />
            Edit
          </ButtonLink>
        )}
      </div>
      {workflow.description && (
        <p className="mt-1.5 max-w-2xl text-base text-pretty wrap-anywhere text-ink-muted">
          {workflow.description}
        </p>
      )}
    </div>
  );
}
