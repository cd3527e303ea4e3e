import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { editorAddress, runAddress } from "@/components/addresses";
import { DraftFromGap } from "@/components/author/draft-from-gap";
import { SKIP_ADVICE } from "@/components/debugger/agent/skip-advice";
import { AddToSet } from "@/components/evaluations/add-to-set";
import { reads } from "@/components/queries";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/time";
import type { Gap, GapWorkflow } from "@/lib/features/gaps/views";
import { dismissGapAction } from "@/lib/server/actions/gaps";
import { GAPS_KEY, gapsPath } from "./queries";

interface GapProps {
  projectId: string;
  gap: Gap;
}

export function GapRow({ projectId, gap }: GapProps): ReactNode {
  return (
    <li className="space-y-2.5 px-4 py-3.5">
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-64">
          <h2 className="font-medium wrap-anywhere">
            {gap.need ?? "A need in other people's runs"}
          </h2>
          <p className="text-xs text-ink-faint">
            {countOf(gap.count, "question")}
            {gap.users > 0 && ` from ${countOf(gap.users, "user")}`} · last asked{" "}
            <RelativeTime time={gap.last_asked_at} />
          </p>
        </div>
        {gap.need !== null && <GapActions projectId={projectId} gap={gap} />}
      </div>
      {gap.workflow ? (
        <Fitting projectId={projectId} workflow={gap.workflow} />
      ) : (
        <p className="text-ink-muted">No workflow was found for it.</p>
      )}
      <Questions projectId={projectId} gap={gap} />
    </li>
  );
}

function GapActions({ projectId, gap }: GapProps): ReactNode {
  const queryClient = useQueryClient();
  const isDismissed = gap.status === "dismissed";
  const toggle = (): Promise<void> =>
    reportAction(dismissGapAction(projectId, gap.id, !isDismissed), () =>
      queryClient.invalidateQueries({ queryKey: [GAPS_KEY] }),
    );
  return (
    <div className="flex flex-wrap gap-2">
      {gap.status === "open" && <DraftFromGap projectId={projectId} gap={gap} />}
      <AddToSet projectId={projectId} workflowId={gap.workflow_id} source={{ gap_id: gap.id }} />
      {gap.status !== "closed" && (
        <Button size="sm" onClick={() => void toggle()}>
          {isDismissed ? "Restore" : "Dismiss"}
        </Button>
      )}
    </div>
  );
}

function Fitting({ projectId, workflow }: { projectId: string; workflow: GapWorkflow }): ReactNode {
  const { id, name, reason, serves } = workflow;
  const link = (
    <Link href={editorAddress(projectId, id)} className="link">
      {name}
    </Link>
  );
  if (serves)
    return (
      <Callout tone="success">
        {link} serves it now. The gap opens again if somebody still goes unanswered.
      </Callout>
    );
  if (reason)
    return (
      <Callout tone="warning">
        {link} may fit, but is skipped: {reason}. {SKIP_ADVICE[reason]}
      </Callout>
    );
  return (
    <Callout>
      {link} may fit, and the agent could have called it. If it does this, say so in its description
      or examples.
    </Callout>
  );
}

function Questions({ projectId, gap }: GapProps): ReactNode {
  const [wantsAll, setWantsAll] = useState(false);
  const whole = useQuery({
    queryKey: [GAPS_KEY, projectId, gap.id, gap.count],
    queryFn: reads<Gap>(`${gapsPath(projectId)}/${gap.id}`),
    enabled: wantsAll,
  });
  const { questions } = whole.data ?? gap;
  const unseen = gap.count - questions.length;
  const mayHaveMore = unseen > 0 && questions.length > 0 && !whole.data;
  return (
    <>
      <ul aria-label="Questions" className="space-y-1 border-l-2 pl-3 empty:hidden">
        {questions.map(({ execution_id, question, user_name, asked_at }) => (
          <li key={execution_id} className="flex items-baseline gap-3">
            <Link
              href={runAddress(projectId, execution_id)}
              className="line-clamp-2 min-w-0 flex-1 wrap-anywhere hover:underline"
            >
              {question || "No message"}
            </Link>
            <span className="max-w-40 truncate text-xs text-ink-faint">{user_name}</span>
            <RelativeTime time={asked_at} className="shrink-0 text-xs text-ink-faint" />
          </li>
        ))}
      </ul>
      {mayHaveMore && (
        <Button
          variant="ghost"
          size="sm"
          loading={whole.isFetching}
          onClick={() => (wantsAll ? void whole.refetch() : setWantsAll(true))}
        >
          Show more questions
        </Button>
      )}
      {whole.error && <Callout tone="danger">{whole.error.message}</Callout>}
      {unseen > 0 && !mayHaveMore && (
        <p className="text-xs text-ink-faint">
          {countOf(unseen, "question")} not shown. You see the latest of those whose runs you may
          read, and an admin may read all.
        </p>
      )}
    </>
  );
}
