import { lazy, type ReactNode, Suspense } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Skeleton } from "@/components/ui/skeleton";
import type { WorkflowSummary } from "@/lib/projects/views";

const ExportForm = lazy(async () => ({ default: (await import("./export-form")).ExportForm }));

interface ExportDialogProps {
  projectId: string;
  /** Null for the whole project. */
  workflow: WorkflowSummary | null;
  onClose: () => void;
}

export function ExportDialog({ projectId, workflow, onClose }: ExportDialogProps): ReactNode {
  const scope = workflow ? "With every workflow that it can call" : "One file a workflow";
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={workflow ? `Export “${workflow.name}”` : "Export all workflows"}
      description={`${scope}, for git or another project. Credentials are only named.`}
    >
      <Suspense fallback={<Skeleton className="h-66" />}>
        <ExportForm projectId={projectId} workflow={workflow} onDone={onClose} />
      </Suspense>
    </Dialog>
  );
}
