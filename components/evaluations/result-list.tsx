import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import { runAddress } from "@/components/addresses";
import { readsPages } from "@/components/queries";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { PagedList } from "@/components/ui/paged-list";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { EvaluationDetail, ResultView } from "@/lib/features/evaluations/views";
import { capabilityList } from "@/lib/features/evaluations/wording";
import { keyOf, POLL_MS } from "./queries";

const FILTERS = [
  { value: "all", label: "All" },
  { value: "false", label: "Wrong" },
  { value: "true", label: "Right" },
];

export function ResultList({ evaluation }: { evaluation: EvaluationDetail }): ReactNode {
  const { id, set_id, project_id, status } = evaluation;
  const [filter, setFilter] = useState("all");
  const list = useInfiniteQuery({
    queryKey: keyOf(set_id, id, "results", filter),
    ...readsPages<ResultView>(`/evaluations/${id}/results`, {
      passed: filter === "all" ? "" : filter,
    }),
    placeholderData: keepPreviousData,
    refetchInterval: status === "running" && 3 * POLL_MS,
  });
  return (
    <section className="flex flex-col gap-3">
      <div className="flex items-center gap-3">
        <h2 className="font-semibold">Results</h2>
        <SegmentedControl
          label="Verdict"
          value={filter}
          onValueChange={setFilter}
          options={FILTERS}
        />
      </div>
      <PagedList
        label="Results"
        list={list}
        empty={{ icon: ListChecks, title: "No such results" }}
        moreLabel="Show more results"
      >
        {(result) => (
          <ResultRow
            key={result.id}
            projectId={project_id}
            result={result}
            badge={verdictOf(result)}
          />
        )}
      </PagedList>
    </section>
  );
}

function verdictOf({ passed }: ResultView): ReactNode {
  if (passed === null) return <Badge>Not checked</Badge>;
  return passed ? <Badge tone="success">Right</Badge> : <Badge tone="danger">Wrong</Badge>;
}

interface ResultRowProps {
  projectId: string;
  result: ResultView;
  badge: ReactNode;
  /** A further remark. */
  children?: ReactNode;
}

export function ResultRow({ projectId, result, badge, children }: ResultRowProps): ReactNode {
  const { question, passed, failures, taken, execution } = result;
  const cited = execution?.citations.join(", ");
  return (
    <li className="flex items-start gap-3 px-4 py-2.5">
      <div className="min-w-0 flex-1 space-y-0.5 text-xs wrap-anywhere">
        <p className="line-clamp-3 text-sm font-medium">{question}</p>
        {execution?.answer && (
          <p className="line-clamp-2 text-sm text-ink-muted">{execution.answer}</p>
        )}
        {failures.map(({ message }) => (
          <p key={message} className="text-danger">
            {message}
          </p>
        ))}
        {execution?.judge_reason && (
          <p className="text-ink-muted">The judge: {execution.judge_reason}</p>
        )}
        {execution?.notes.map((note) => (
          <p key={note} className="line-clamp-3 text-warning">
            {note}
          </p>
        ))}
        {passed !== null && (
          <p className="text-ink-faint">
            Took {capabilityList(taken)}
            {cited && `, and cited ${cited}`}. {children}{" "}
            {execution && (
              <Link href={runAddress(projectId, execution.id)} className="link underline">
                Open run
              </Link>
            )}
          </p>
        )}
      </div>
      {result.model_judged && <Badge>Model-judged</Badge>}
      {badge}
    </li>
  );
}
