import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { getJson, settle } from "@/components/api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { SkeletonRows } from "@/components/ui/skeleton";
import { RelativeTime } from "@/components/ui/time";
import { toast } from "@/components/ui/toast";
import type { VersionView } from "@/lib/projects/views";
import { useEditor, useEditorState } from "../editor-context";
import { QueryFailure } from "../query-failure";
import { useDialog } from "../use-dialog";
import { notePublished } from "./published-facts";

export function VersionsDialog(): ReactNode {
  return (
    <Dialog
      {...useDialog("versions")}
      size="md"
      title="Versions"
      description="Callers get the published one. Choosing another leaves your draft as it is."
    >
      <VersionList />
    </Dialog>
  );
}

function VersionList(): ReactNode {
  const { workflowId } = useEditor();
  const { data, error, refetch } = useQuery({
    queryKey: ["editor", "versions", workflowId],
    queryFn: ({ signal }) =>
      getJson<{ data: VersionView[] }>(`/workflows/${workflowId}/versions`, signal),
    gcTime: 0,
  });
  if (error) return <QueryFailure error={error} retry={refetch} />;
  if (!data) return <SkeletonRows rows={3} className="card" />;
  if (data.data.length === 0) {
    return (
      <EmptyState
        icon={History}
        title="No versions yet"
        description="Each time that you publish, the draft is kept here as a version."
        className="py-8"
      />
    );
  }
  return (
    <ul aria-label="Versions" className="max-h-[56vh] divide-y overflow-y-auto card">
      {data.data.map((version) => (
        <VersionRow key={version.version} view={version} />
      ))}
    </ul>
  );
}

function VersionRow({
  view: { version, note, author, created_at },
}: {
  view: VersionView;
}): ReactNode {
  const { actions, store, workflowId } = useEditor();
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
      isPublished ? actions.unpublish(workflowId) : actions.publish(workflowId, { version }),
    );
    if (!result.ok) return void toast.error(result.error.message);
    notePublished(store, result.value);
    toast.success(isPublished ? "Nobody can call it now." : `Version ${version} is live.`);
  }

  return (
    <li className="flex items-center gap-3 px-3 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2 font-medium">
          Version {version}
          {isPublished && <Badge tone="success">Published</Badge>}
        </p>
        {note && <p className="wrap-anywhere text-ink-muted">{note}</p>}
        <p className="text-xs text-ink-faint">
          {author} · <RelativeTime time={created_at} />
        </p>
      </div>
      <Button size="sm" onClick={() => setConfirming(true)}>
        {verb}
      </Button>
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
      />
    </li>
  );
}
