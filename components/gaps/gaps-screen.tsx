"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Puzzle } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { gapsAddress } from "@/components/addresses";
import { readsPages } from "@/components/queries";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { PagedList } from "@/components/ui/paged-list";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { Gap } from "@/lib/features/gaps/views";
import { GapRow } from "./gap-row";
import { GAPS_KEY, gapsPath } from "./queries";

const TABS = [
  {
    value: "open",
    label: "Open",
    empty: "When a published Super Agent has no capability for a question, the need shows here.",
  },
  {
    value: "closed",
    label: "Closed",
    empty: "A gap closes when you publish a workflow that serves it.",
  },
  {
    value: "dismissed",
    label: "Dismissed",
    empty: "Dismiss a gap that you do not mean to serve, and it is kept here.",
  },
] as const;

export function GapsScreen({ projectId }: { projectId: string }): ReactNode {
  const chosen = useSearchParams().get("status");
  const { value: status, empty } = TABS.find(({ value }) => value === chosen) ?? TABS[0];
  const list = useInfiniteQuery({
    queryKey: [GAPS_KEY, projectId, status],
    ...readsPages<Gap>(gapsPath(projectId), { status, limit: "50" }),
    staleTime: 0,
  });
  return (
    <Page>
      <PageHeader
        title="Gaps"
        description="What people asked for and no capability could do, most asked first."
        actions={
          <SegmentedControl
            label="Status"
            options={TABS}
            value={status}
            onValueChange={(next) => history.pushState(null, "", gapsAddress(projectId, next))}
          />
        }
      />
      <PagedList
        label="Gaps"
        list={list}
        moreLabel="Show more gaps"
        empty={{ icon: Puzzle, title: `No ${status} gaps`, description: empty }}
      >
        {(gap) => <GapRow key={gap.id} projectId={projectId} gap={gap} />}
      </PagedList>
    </Page>
  );
}
