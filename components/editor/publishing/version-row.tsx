import { type ReactNode, useState } from "react";
import { settle } from "@/components/api";
import { ImpactPanel } from "@/components/impact/impact-panel";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Confirm } from "@/components/ui/confirm";
import { ROW_LINK_STYLE } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import { toast } from "@/components/ui/toast";
import type { VersionView } from "@/lib/projects/views";
import { publish, unpublish } from "@/lib/server/actions/editor";
import { useEditor, useEditorState } from "../editor-context";
import { notePublished } from "./published-facts";
import { loadVersion } from "./version-comparison";

interface VersionRowProps {
  view: VersionView;
  /** Whether it is one of the two that are compared. */
  isCompared: boolean;
  onCompare: () => void;
}

export function VersionRow({ view, isCompared, onCompare }: VersionRowProps): ReactNode {
  const { version, note, author, created_at, failed_tests } = view;
  const { store, workflowId } = useEditor();
  const current = useEditorState(({ workflow }) => workflow.published_version);
  const [confirming, setConfirming] = useState(false);
  const isPublished = version === current;
  const verb = isPublished
    ? "Unpublish"
    : current !== null && version < current
      ? "Roll back"
      : "Publish again";

  async function confirm(): Promise<void> {
    const result = await settle(
      isPublished ? unpublish(workflowId) : publish(workflowId, { version }),
    );
    if (!result.ok) return void toast.error(result.error.message);
    notePublished(store, result.value);
    toast.success(isPublished ? "Nobody can call it now." : `Version ${version} is live.`);
  }

  async function restore(): Promise<void> {
    const restored = await loadVersion(workflowId, version).catch(
      (error: Error) => void toast.error(error.message),
    );
    if (!restored) return;
    const { draft, replaceDraft } = store.getState();
    replaceDraft(restored);
    store.setState({ dialog: null, reveal: { nodeId: null } });
    const action = { label: "Bring my draft back", onClick: () => replaceDraft(draft) };
    toast.success(`The draft is now a copy of version ${version}.`, { action });
  }

  return (
    <li className={cn("relative px-3 py-2.5 hover:bg-subtle", isCompared && "bg-subtle")}>
      <p className="flex items-center gap-2">
        <button type="button" className={ROW_LINK_STYLE} onClick={onCompare}>
          Version {version}
        </button>
        {isPublished && <Badge tone="success">Published</Badge>}
        {failed_tests.length > 0 && <Badge tone="warning">Forced</Badge>}
      </p>
      {failed_tests.length > 0 && (
        <p className="line-clamp-3 text-xs wrap-anywhere text-warning">
          Failing then: {failed_tests.join(", ")}
        </p>
      )}
      {note && <p className="wrap-anywhere text-ink-muted">{note}</p>}
      <p className="text-xs wrap-anywhere text-ink-faint">
        {author} · <RelativeTime time={created_at} />
      </p>
      <div className="mt-2 flex gap-1.5 *:relative">
        <Button size="sm" onClick={() => void restore()}>
          Restore to draft
        </Button>
        <Button size="sm" onClick={() => setConfirming(true)}>
          {verb}
        </Button>
      </div>
      <Confirm
        open={confirming}
        onOpenChange={setConfirming}
        title={isPublished ? "Unpublish this workflow?" : `Publish version ${version} again?`}
        description={
          isPublished
            ? "People, agents and the API can no longer run it. Its versions and its runs stay."
            : "Callers get it from their next run. Runs that have started keep their version."
        }
        variant={isPublished ? "danger" : "primary"}
        confirmLabel={verb}
        onConfirm={confirm}
        size="md"
      >
        {isPublished ? (
          <ImpactPanel workflowId={workflowId} change="unpublish" />
        ) : (
          <ImpactPanel workflowId={workflowId} change="publish" version={version} />
        )}
      </Confirm>
    </li>
  );
}
