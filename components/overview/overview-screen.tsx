"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { workflowListAddress } from "@/components/addresses";
import { getJson, isRefusal } from "@/components/api";
import { PERIOD_LABELS, toQuery } from "@/components/debugger/list/filters";
import { useWorkflowOptions } from "@/components/debugger/list/use-workflow-options";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { Select } from "@/components/ui/select";
import { Skeleton } from "@/components/ui/skeleton";
import { PERIODS } from "@/lib/features/executions/periods";
import type { Overview } from "@/lib/features/overview/views";
import { CapabilityTable } from "./capability-table";
import { Charts } from "./charts";
import { Headlines } from "./headlines";
import { listLinks } from "./list-links";
import { UserTable } from "./user-table";

const POLL_MS = 30_000;
const PERIOD_OPTIONS = PERIODS.map((value) => ({ value, label: PERIOD_LABELS[value] }));

interface OverviewScreenProps {
  projectId: string;
  seesEverybody: boolean;
}

export function OverviewScreen({ projectId, seesEverybody }: OverviewScreenProps): ReactNode {
  const query = useSearchParams();
  const choice = {
    period: PERIODS.find((period) => period === query.get("period")) ?? "7d",
    workflow_id: query.get("workflow_id") ?? "",
  };
  const choose = (change: Partial<typeof choice>): void =>
    history.pushState(null, "", location.pathname + toQuery({ ...choice, ...change }));
  const workflowOptions = useWorkflowOptions(projectId, choice.workflow_id);
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["overview", projectId, choice],
    queryFn: ({ signal }) => {
      const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      const path = `/projects/${projectId}/overview${toQuery({ ...choice, time_zone })}`;
      return getJson<Overview>(path, signal);
    },
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (isRefusal(state.error) ? false : POLL_MS),
  });

  return (
    <Page className="max-w-7xl">
      <PageHeader
        title="Overview"
        description={`${seesEverybody ? "All runs" : "Your runs and those of no person"}, by when they started in your time zone.`}
        actions={
          <>
            <Select
              aria-label="Workflow"
              className="w-52"
              options={workflowOptions}
              value={choice.workflow_id}
              onValueChange={(workflow_id) => choose({ workflow_id })}
            />
            <Select
              aria-label="Period"
              className="w-36"
              options={PERIOD_OPTIONS}
              value={choice.period}
              onValueChange={(period) => choose({ period })}
            />
          </>
        }
      />
      {error && (
        <LoadError
          title={data ? "The overview is not up to date" : "The overview could not be loaded"}
          error={error}
          onRetry={refetch}
          className="mb-3"
        />
      )}
      {!data && !error && <Loading />}
      {data && (
        <div aria-busy={isPlaceholderData} className="flex flex-col gap-3">
          <Sections overview={data} projectId={projectId} workflowId={choice.workflow_id} />
        </div>
      )}
    </Page>
  );
}

function Sections(props: { overview: Overview; projectId: string; workflowId: string }): ReactNode {
  const { overview, projectId, workflowId } = props;
  const links = listLinks(projectId, workflowId, overview.from);
  if (overview.totals.runs === 0 && overview.capabilities.length === 0) {
    return (
      <EmptyState
        className="card"
        icon={ChartColumn}
        title="No runs in this period"
        description="Choose a longer period, or run a workflow. Its runs, failures, latency and cost then show here."
        action={<ButtonLink href={workflowListAddress(projectId)}>Go to workflows</ButtonLink>}
      />
    );
  }
  return (
    <>
      <Headlines overview={overview} links={links} />
      <Charts overview={overview} links={links} />
      <CapabilityTable capabilities={overview.capabilities} links={links} />
      <UserTable users={overview.users} links={links} />
    </>
  );
}

function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="grid gap-3 md:grid-cols-2">
      <Skeleton className="col-span-full h-24" />
      {[1, 2, 3, 4].map((chart) => (
        <Skeleton key={chart} className="h-56" />
      ))}
    </div>
  );
}
