import { lazy, type ReactNode, Suspense } from "react";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { Skeleton } from "@/components/ui/skeleton";
import { drawingFault } from "./document/drawable";
import { useEditorState } from "./editor-context";
import { useDialog } from "./use-dialog";

const DraftEditor = lazy(() => import("./fields/draft-editor"));

const LOADING = <Skeleton className="h-[58vh]" />;

export function JsonDialog(): ReactNode {
  return (
    <Dialog {...useDialog("json")} size="lg" title="The workflow as JSON or YAML">
      <Suspense fallback={LOADING}>
        <DraftEditor canCancel />
      </Suspense>
    </Dialog>
  );
}

/** Takes the place of the canvas while the draft cannot be drawn. */
export function MendDraft(): ReactNode {
  const fault = useEditorState((state) => drawingFault(state.draft));
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-4 p-6">
        <Callout tone="warning" title="This draft cannot be drawn">
          {fault} Mend its JSON, and the canvas comes back.
        </Callout>
        <Suspense fallback={LOADING}>
          <DraftEditor />
        </Suspense>
      </div>
    </div>
  );
}
