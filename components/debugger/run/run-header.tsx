import { CornerLeftUp, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { editorAddress, runAddress } from "@/components/addresses";
import { DraftFix } from "@/components/author/draft-fix";
import { AddToSet } from "@/components/evaluations/add-to-set";
import { RunNotices } from "@/components/gaps/run-notices";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/link";
import { OfflinePlannerNotice } from "@/components/ui/offline-planner-notice";
import { shownStatus, StatusBadge } from "@/components/ui/status";
import { Duration, RelativeTime } from "@/components/ui/time";
import { isFinal } from "@/lib/core/run";
import { Warnings } from "../detail/notices";
import { Fact, Facts, UsageFacts } from "../facts";
import type { TracedRun } from "../loaded-run";
import { ReplayButton } from "../replay/replay-button";
import { ReplayList } from "../replay/replay-list";
import { SaveAsTest } from "../tests/save-as-test";
import { isFailure } from "../trace/opening";
import { TRIGGER_LABELS, userLabel, versionLabel } from "../wording";
import { Breadcrumb } from "./breadcrumb";
import { CancelRun } from "./cancel-run";
import { DeleteRun } from "./delete-run";

const WARNINGS_SHOWN = 2;

interface RunHeaderProps {
  run: TracedRun;
  editable: boolean;
  onShowCause: () => void;
  /** Further notices. */
  children: ReactNode;
}

export function RunHeader(props: RunHeaderProps): ReactNode {
  const { run, onShowCause, children } = props;
  const user = userLabel(run);
  return (
    <header className="shrink-0 space-y-2 border-b px-4 py-3">
      <div className="flex items-center gap-x-1.5 gap-y-2 max-lg:flex-wrap">
        <Breadcrumb run={run} />
        <h1 title={run.workflow_name} className="truncate text-base font-semibold">
          {run.workflow_name}
        </h1>
        <Badge className="ml-1">{versionLabel(run.version)}</Badge>
        <span role="status" className="flex">
          <StatusBadge status={shownStatus(run)} />
        </span>
        <div className="flex min-w-0 flex-1 px-1">
          {run.error && (
            <button
              type="button"
              title="Show the cause"
              onClick={onShowCause}
              className="truncate rounded-xs text-xs/6 text-ink-muted hover:text-ink hover:underline"
            >
              {run.error.message}
            </button>
          )}
        </div>
        <Actions {...props} />
      </div>
      <Facts>
        <Fact label="Trigger">{TRIGGER_LABELS[run.trigger]}</Fact>
        {user && <Fact label="User">{user}</Fact>}
        <Fact label="Started">
          <RelativeTime time={run.started_at} />
        </Fact>
        <Fact label="Duration">
          <Duration from={run.started_at} to={run.finished_at} />
        </Fact>
        <UsageFacts usage={run.usage} />
      </Facts>
      {run.offline_planner && (
        <OfflinePlannerNotice projectId={run.project_id} className="py-1.5" />
      )}
      <RunNotices run={run} />
      <Warnings warnings={run.warnings} most={WARNINGS_SHOWN} />
      {children}
    </header>
  );
}

function Actions({ run, editable }: RunHeaderProps): ReactNode {
  const hasValues = !run.values_withheld;
  return (
    <div className="flex flex-wrap gap-2 lg:shrink-0">
      {hasValues && <ReplayList run={run} />}
      {run.parent_id && (
        <ButtonLink size="sm" href={runAddress(run.project_id, run.parent_id, run.id)}>
          <CornerLeftUp aria-hidden />
          Parent call
        </ButtonLink>
      )}
      {hasValues && !isFinal(run.status) && <CancelRun runId={run.id} />}
      <ReplayButton />
      {editable && isFailure(run.status) && <DraftFix run={run} />}
      {hasValues && editable && isFinal(run.status) && (
        <SaveAsTest executionId={run.id} projectId={run.project_id} />
      )}
      {hasValues &&
        editable &&
        isFinal(run.status) &&
        !run.parent_id &&
        run.trigger !== "evaluation" && (
          <AddToSet
            projectId={run.project_id}
            workflowId={run.workflow_id}
            source={{ execution_ids: [run.id] }}
          />
        )}
      {editable && (
        <ButtonLink size="sm" href={editorAddress(run.project_id, run.workflow_id)}>
          <Pencil aria-hidden />
          Open in editor
        </ButtonLink>
      )}
      <DeleteRun run={run} />
    </div>
  );
}
