import { useQuery } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { compareAddress } from "@/components/addresses";
import { isRefusal } from "@/components/api";
import { reads } from "@/components/queries";
import { pollInterval } from "@/components/run/poll-interval";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { countOf } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import { Popover } from "@/components/ui/popover";
import { StatusIcon } from "@/components/ui/status";
import { RelativeTime } from "@/components/ui/time";
import type { Page } from "@/lib/core/page";
import { isFinal } from "@/lib/core/run";
import type { ReplaySummary } from "@/lib/features/replay/views";
import type { TracedRun } from "../loaded-run";
import { versionLabel } from "../wording";

/** Nothing for a run that has no replays. Each leads to the two runs side by side. */
export function ReplayList({ run }: { run: TracedRun }): ReactNode {
  const { data: page } = useQuery({
    queryKey: ["debugger", "replays", run.id],
    queryFn: reads<Page<ReplaySummary>>(`/executions/${run.id}/replays`),
    enabled: isFinal(run.status),
    staleTime: 0,
    refetchInterval: ({ state }) => {
      const going = state.data?.data.find(({ status }) => !isFinal(status));
      return going && !isRefusal(state.error) ? pollInterval(going.status) : false;
    },
  });
  if (!page?.data.length) return null;
  const count = countOf(page.data.length, "replay");
  const trigger = (
    <Button size="sm" variant="ghost">
      {page.next_cursor ? `Over ${count}` : count}
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Popover label="Replays" trigger={trigger} align="end" className="p-1">
      <ul aria-label="Replays">
        {page.data.map(({ id, status, version, live, from_node_id: from, started_at }) => (
          <li key={id}>
            <Link
              href={compareAddress(run.project_id, id, run.id)}
              className="flex items-center gap-2 rounded-md px-2 py-1.5 -outline-offset-2 hover:bg-muted"
            >
              <StatusIcon status={status} />
              <span className="truncate">{from ? `From ${from}` : "Whole run"}</span>
              <Badge>{versionLabel(version)}</Badge>
              {live && <Badge tone="warning">live</Badge>}
              <span className="ml-auto shrink-0 text-xs text-ink-muted">
                <RelativeTime time={started_at} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </Popover>
  );
}
