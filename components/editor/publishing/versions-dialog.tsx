import { useQuery } from "@tanstack/react-query";
import { ArrowRight, History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { reads } from "@/components/queries";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadError } from "@/components/ui/load-error";
import { Select } from "@/components/ui/select";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { VersionView } from "@/lib/projects/views";
import { useEditor } from "../editor-context";
import { type EditorState, isUnsaved } from "../state/store";
import { useDialog } from "../use-dialog";
import { type Edition, VersionComparison } from "./version-comparison";
import { VersionRow } from "./version-row";

type Pair = [from: Edition, to: Edition];

export function VersionsDialog(): ReactNode {
  return (
    <Dialog
      {...useDialog("versions")}
      size="xl"
      title="Versions"
      description="Callers get the published one. Rolling back leaves your draft as it is, and restoring changes only the draft."
    >
      <VersionList />
    </Dialog>
  );
}

function VersionList(): ReactNode {
  const { workflowId } = useEditor();
  const { data, error, refetch } = useQuery({
    queryKey: ["editor", "versions", workflowId],
    queryFn: reads<{ data: VersionView[] }>(`/workflows/${workflowId}/versions`),
    gcTime: 0,
  });
  if (error) return <LoadError error={error} onRetry={refetch} />;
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
  return <VersionBrowser versions={data.data} />;
}

function VersionBrowser({ versions }: { versions: VersionView[] }): ReactNode {
  const { store } = useEditor();
  const [[from, to], setPair] = useState(() => firstPair(store.getState(), versions));
  const editions: Edition[] = ["draft", ...versions.map(({ version }) => version)];
  const picker = (label: string, value: Edition, pair: (it: Edition) => Pair): ReactNode => (
    <Select
      aria-label={label}
      className="w-36"
      value={String(value)}
      options={editions.map((it) => ({
        value: String(it),
        label: it === "draft" ? "Draft" : `Version ${it}`,
      }))}
      onValueChange={(it) => setPair(pair(it === "draft" ? it : Number(it)))}
    />
  );
  return (
    <div className="grid grid-cols-[16rem_minmax(0,1fr)] gap-4">
      <div className="col-start-2 row-start-1 space-y-3">
        <div className="flex items-center gap-2 text-ink-muted">
          Compare
          {picker("Compare from", from, (it) => [it, to])}
          <ArrowRight aria-hidden className="size-4" />
          {picker("Compare to", to, (it) => [from, it])}
        </div>
        <VersionComparison title={`From ${inWords(from)} to ${inWords(to)}`} from={from} to={to} />
      </div>
      <ul
        aria-label="Versions"
        className="row-start-1 h-0 min-h-full divide-y overflow-y-auto card"
      >
        {versions.map((view) => (
          <VersionRow
            key={view.version}
            view={view}
            isCompared={view.version === from || view.version === to}
            onCompare={() => setPair(pairAt(view.version))}
          />
        ))}
      </ul>
    </div>
  );
}

/** What is not published yet, or else what the published version brought. */
function firstPair(state: EditorState, versions: VersionView[]): Pair {
  const { published_version, has_unpublished_changes } = state.workflow;
  const version = published_version ?? Math.max(...versions.map((it) => it.version));
  return has_unpublished_changes || isUnsaved(state) ? [version, "draft"] : pairAt(version);
}

function pairAt(version: number): Pair {
  return version > 1 ? [version - 1, version] : [version, "draft"];
}

function inWords(edition: Edition): string {
  return edition === "draft" ? "the draft" : `version ${edition}`;
}
