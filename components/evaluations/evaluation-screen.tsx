"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { evaluationsAddress } from "@/components/addresses";
import { isRefusal } from "@/components/api";
import { reads } from "@/components/queries";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { OfflinePlannerNotice } from "@/components/ui/offline-planner-notice";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { RelativeTime } from "@/components/ui/time";
import type { EvaluationDetail, SetView } from "@/lib/features/evaluations/views";
import { targetOf } from "@/lib/features/evaluations/wording";
import { cancelEvaluationAction } from "@/lib/server/actions/evaluations";
import { Withheld } from "./case-list";
import { Changes } from "./changes";
import { Confusion, Figures } from "./figures";
import { keyOf, POLL_MS, useReload } from "./queries";
import { ResultList } from "./result-list";
import { RunButton } from "./run-form";

export function EvaluationScreen(props: { set: SetView; initial: EvaluationDetail }): ReactNode {
  const { set, initial } = props;
  const {
    data: evaluation = initial,
    error,
    refetch,
  } = useQuery({
    queryKey: keyOf(set.id, initial.id),
    queryFn: reads<EvaluationDetail>(`/evaluations/${initial.id}`),
    refetchInterval: ({ state }) =>
      (state.data ?? initial).status === "running" && !isRefusal(state.error) ? POLL_MS : false,
  });
  const { id, status, checked, cases, notes, judge, model_judged } = evaluation;
  const reload = useReload(set.id);
  const onEnded = useEffectEvent(reload);
  useEffect(() => {
    if (status !== initial.status) void onEnded();
  }, [status, initial.status]);

  const cancel = (
    <Button onClick={() => void reportAction(cancelEvaluationAction(id), reload)}>
      Cancel evaluation
    </Button>
  );
  const description = (
    <>
      <Link href={evaluationsAddress(set.project_id, set.id)} className="link underline">
        {set.name}
      </Link>
      , <RelativeTime time={evaluation.created_at} />
    </>
  );
  return (
    <Page>
      <PageHeader
        title={targetOf(evaluation)}
        description={description}
        actions={status === "running" ? cancel : <RunButton set={set} />}
      />
      <div className="flex flex-col gap-6">
        {error && (
          <LoadError title="The progress could not be loaded" error={error} onRetry={refetch} />
        )}
        <div className="flex flex-col gap-3">
          <p role="status" className="flex items-center gap-3 text-ink-muted">
            {{ running: "Running", finished: "Finished", cancelled: "Cancelled" }[status]}:{" "}
            {checked} of {cases} checked
            {status === "running" && (
              <progress
                aria-label="Checked"
                className="h-1.5 w-40 accent-accent"
                value={checked}
                max={cases}
              />
            )}
          </p>
          <Figures evaluation={evaluation} />
          {notes.length > 0 && <Callout tone="warning">{notes.join(" ")}</Callout>}
          {model_judged > 0 && (
            <Callout>
              A model ({judge?.model}) judged the rubrics of {model_judged} of these cases, and can
              be wrong.
            </Callout>
          )}
          {evaluation.offline_planner && <OfflinePlannerNotice projectId={set.project_id} />}
          <Withheld set={set} />
        </div>
        {status !== "running" && <Changes evaluation={evaluation} />}
        <Confusion evaluation={evaluation} />
        <ResultList evaluation={evaluation} />
      </div>
    </Page>
  );
}
