import { useQuery } from "@tanstack/react-query";
import { Puzzle } from "lucide-react";
import type { ReactNode } from "react";
import { gapsAddress } from "@/components/addresses";
import { RATING_LOOKS } from "@/components/feedback/thumbs";
import { readsList } from "@/components/queries";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import type { ExecutionSummary } from "@/lib/core/execution-views";
import type { Gap } from "@/lib/features/gaps/views";
import { GAPS_KEY, gapsPath } from "./queries";

/** What a run lacked, and what its user thought of the answer. */
export function RunNotices({ run }: { run: ExecutionSummary }): ReactNode {
  const { id, project_id: projectId, has_gap, feedback } = run;
  const { data: gaps = [] } = useQuery({
    queryKey: [GAPS_KEY, projectId, id],
    queryFn: readsList<Gap>(`${gapsPath(projectId)}?status=all&execution_id=${id}`),
    enabled: has_gap,
  });
  const look = feedback && RATING_LOOKS[feedback.rating];
  return (
    <>
      {has_gap && (
        <Callout tone="warning" icon={Puzzle} className="py-1.5">
          The agent had no capability for all or part of this question.
          {gaps.map((gap) => (
            <Link key={gap.id} href={gapsAddress(projectId, gap.status)} className="ml-2 link">
              {gap.need === null ? "See the gap" : `See the gap “${gap.need}”`}
            </Link>
          ))}
        </Callout>
      )}
      {look && (
        <Callout icon={look.icon} className="max-h-24 overflow-y-auto py-1.5">
          Its user rated it “{look.label}”{feedback.comment ? `: ${feedback.comment}` : "."}
        </Callout>
      )}
    </>
  );
}
