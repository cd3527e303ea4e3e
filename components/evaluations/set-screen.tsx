"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { evaluationsAddress } from "@/components/addresses";
import { costLabel } from "@/components/debugger/wording";
import { formatLatency } from "@/components/overview/wording";
import { reads } from "@/components/queries";
import { ConfirmDelete } from "@/components/settings/confirm-delete";
import { RowMenu } from "@/components/settings/row-menu";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { NotLoaded } from "@/components/ui/load-error";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { Cell, HeaderCell, Row, ROW_LINK_STYLE, Table } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { EvaluationView, SetView } from "@/lib/features/evaluations/views";
import { intervalOf, points, targetOf } from "@/lib/features/evaluations/wording";
import { deleteEvaluationAction } from "@/lib/server/actions/evaluations";
import { CaseList } from "./case-list";
import { keyOf, useEvaluations, useReload } from "./queries";
import { RunButton } from "./run-form";
import { describeSet } from "./set-list";

export function SetScreen({ initial }: { initial: SetView }): ReactNode {
  const { data: set = initial } = useQuery({
    queryKey: keyOf(initial.id, "set"),
    queryFn: reads<SetView>(`/evaluation-sets/${initial.id}`),
  });
  return (
    <Page>
      <PageHeader
        title={set.name}
        description={describeSet(set)}
        actions={<RunButton set={set} />}
      />
      <div className="flex flex-col gap-6">
        <History set={set} />
        <CaseList set={set} />
      </div>
    </Page>
  );
}

function History({ set }: { set: SetView }): ReactNode {
  const list = useEvaluations(set.id);
  const reload = useReload(set.id);
  const [deleting, setDeleting] = useState<EvaluationView>();
  if (!list.data) return <NotLoaded noun="evaluations" query={list} />;
  if (list.data.length === 0) return null;
  return (
    <section className="max-h-96 overflow-auto card">
      <Table aria-label="Evaluations" className="min-w-2xl">
        <thead>
          <tr>
            {["Evaluation", "Accuracy", "Cost", "Median latency", "Started"].map((heading) => (
              <HeaderCell key={heading}>{heading}</HeaderCell>
            ))}
            <HeaderCell>
              <span className="sr-only">Actions</span>
            </HeaderCell>
          </tr>
        </thead>
        <tbody>
          {list.data.map((evaluation) => (
            <HistoryRow
              key={evaluation.id}
              evaluation={evaluation}
              onDelete={() => setDeleting(evaluation)}
            />
          ))}
        </tbody>
      </Table>
      {deleting && (
        <ConfirmDelete
          kind="evaluation"
          name={targetOf(deleting)}
          description="Its results are deleted. The cases stay."
          remove={() => deleteEvaluationAction(deleting.id).finally(reload)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </section>
  );
}

function HistoryRow(props: { evaluation: EvaluationView; onDelete: () => void }): ReactNode {
  const { evaluation, onDelete } = props;
  const { id, project_id, set_id, status, accuracy, checked, cases } = evaluation;
  return (
    <Row className="tabular-nums">
      <Cell>
        <Link href={evaluationsAddress(project_id, set_id, id)} className={ROW_LINK_STYLE}>
          {targetOf(evaluation)}
        </Link>
      </Cell>
      <Cell className="space-x-2">
        {accuracy && (
          <span>
            {points(accuracy.value)}%{" "}
            <span className="text-ink-faint">({intervalOf(accuracy)}%)</span>
          </span>
        )}
        {status !== "finished" && (
          <Badge tone={status === "running" ? "info" : "neutral"}>
            {status === "running" ? "Running" : "Cancelled"}: {checked} of {cases}
          </Badge>
        )}
        {evaluation.model_judged > 0 && <Badge>Model-judged</Badge>}
      </Cell>
      <Cell className="text-ink-muted">{costLabel(evaluation.usage)}</Cell>
      <Cell className="text-ink-muted">{formatLatency(evaluation.median_ms)}</Cell>
      <Cell className="text-ink-muted">
        <RelativeTime time={evaluation.created_at} />
      </Cell>
      <Cell className="relative w-0 py-0">
        <RowMenu name={targetOf(evaluation)} onDelete={onDelete} />
      </Cell>
    </Row>
  );
}
