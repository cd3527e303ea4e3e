import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { reads } from "@/components/queries";
import { Badge } from "@/components/ui/badge";
import { NotLoaded } from "@/components/ui/load-error";
import { Select } from "@/components/ui/select";
import { RelativeTime } from "@/components/ui/time";
import type { Comparison, EvaluationDetail } from "@/lib/features/evaluations/views";
import { capabilityList, describeChanges, targetOf } from "@/lib/features/evaluations/wording";
import { keyOf, useEvaluations } from "./queries";
import { ResultRow } from "./result-list";

const BADGES = {
  lost: <Badge tone="danger">Lost</Badge>,
  gained: <Badge tone="success">Gained</Badge>,
  rerouted: <Badge tone="warning">Rerouted</Badge>,
};

export function Changes({ evaluation }: { evaluation: EvaluationDetail }): ReactNode {
  const [chosen, choose] = useState<string>();
  const { data: all = [] } = useEvaluations(evaluation.set_id);
  const others = all.filter(({ id, status }) => id !== evaluation.id && status !== "running");
  const baseline = chosen ?? evaluation.baseline_id ?? undefined;
  if (!baseline && others.length === 0) return null;
  const options = others.map((other) => ({
    value: other.id,
    label: (
      <>
        {targetOf(other)}, <RelativeTime time={other.created_at} />
      </>
    ),
  }));
  return (
    <section aria-label="What changed" className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-3">
        <h2 className="font-semibold">What changed since</h2>
        <Select
          aria-label="Compare with"
          className="w-80 max-w-full"
          value={baseline}
          onValueChange={choose}
          options={options}
        />
      </div>
      {baseline && <ChangeList evaluation={evaluation} baseline={baseline} />}
    </section>
  );
}

function ChangeList(props: { evaluation: EvaluationDetail; baseline: string }): ReactNode {
  const { id, set_id, project_id } = props.evaluation;
  const comparison = useQuery({
    queryKey: keyOf(set_id, id, "comparison", props.baseline),
    queryFn: reads<Comparison>(`/evaluations/${id}/comparison?baseline=${props.baseline}`),
  });
  if (!comparison.data) return <NotLoaded noun="comparison" query={comparison} />;
  const { changes, gained, lost, rerouted } = comparison.data;
  const unlisted = gained + lost + rerouted - changes.length;
  return (
    <>
      <p className="text-ink-muted">
        {describeChanges(comparison.data)}{" "}
        {unlisted > 0 && `Changes that are not listed: ${unlisted}.`}
      </p>
      {changes.length > 0 && (
        <ul aria-label="Changes" className="divide-y card">
          {changes.map(({ change, before, after }) => (
            <ResultRow key={after.id} projectId={project_id} result={after} badge={BADGES[change]}>
              Before, it took {capabilityList(before.taken)}. {before.failures[0]?.message}
            </ResultRow>
          ))}
        </ul>
      )}
    </>
  );
}
