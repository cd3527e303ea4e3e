import { type ReactNode, useMemo, useState } from "react";
import { GraphView } from "@/components/graph/graph-view";
import { NodeIcon } from "@/components/ui/node-icon";
import type { JsonObject } from "@/lib/core/json";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { CHANGE_LOOKS, ChangeList } from "../change-list";
import { describeChanges } from "../document/changes";
import { drawable } from "../document/drawable";
import { edgeKey } from "../document/edits";
import { nodeName } from "../document/node-name";
import { withKey } from "../document/values";
import { counted } from "../document/wording";
import { fieldChanges, settingsOf } from "./field-changes";
import { FieldDiff } from "./field-diff";
import { type Overlay, overlay } from "./overlay";

export interface ComparisonProps {
  title: string;
  before: JsonObject;
  after: JsonObject;
}

/** Both documents as one graph, over the list of changes and the fields of the chosen one. */
export function ComparisonView({ title, before, after }: ComparisonProps): ReactNode {
  const changes = useMemo(() => describeChanges(before, after), [before, after]);
  const both = useMemo(() => {
    const [old, next] = [drawable(before), drawable(after)];
    return old && next && overlay(old, next);
  }, [before, after]);
  const [selected, setSelected] = useState(changes[0]?.nodeId ?? null);
  return (
    <div className="flex h-[64vh] min-h-96 flex-col overflow-hidden card">
      <p className="flex justify-between gap-3 border-b px-3 py-1.5 font-medium">
        {title}
        <span className="font-normal text-ink-faint">{counted(changes.length, "change")}</span>
      </p>
      {both && <OverlayGraph both={both} selected={selected} onSelect={setSelected} />}
      <div className="grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)_minmax(0,2fr)] divide-x">
        <ChangeList title={title} changes={changes} selected={selected} onSelect={setSelected} />
        <Details key={selected} before={before} after={after} nodeId={selected} isDrawn={!!both} />
      </div>
    </div>
  );
}

interface OverlayGraphProps {
  both: Overlay;
  selected: string | null;
  onSelect: (nodeId: string) => void;
}

function OverlayGraph({ both, selected, onSelect }: OverlayGraphProps): ReactNode {
  const marks = new Map(
    [...both.nodes].map(([id, kind]) => [
      id,
      { ...CHANGE_LOOKS[kind], dimmed: kind === "removed" },
    ]),
  );
  return (
    <GraphView
      label="Both versions as one graph"
      className="h-[55%] shrink-0 border-b"
      document={both.document}
      marks={marks}
      edgeTone={(edge) => {
        const kind = both.edges.get(edgeKey(edge));
        return kind && CHANGE_LOOKS[kind].tone;
      }}
      selected={selected}
      focus={[...both.nodes.keys()][0]}
      onSelect={onSelect}
    />
  );
}

interface DetailsProps extends Omit<ComparisonProps, "title"> {
  nodeId: string | null;
  isDrawn: boolean;
}

function Details({ before, after, nodeId, isDrawn }: DetailsProps): ReactNode {
  const find = (draft: JsonObject): DocumentNode | undefined =>
    drawable(draft)?.nodes.find(({ id }) => id === nodeId);
  const outline = (draft: JsonObject): JsonObject =>
    isDrawn ? withKey(withKey(draft, "nodes", undefined), "edges", undefined) : draft;
  const [was, now] = [find(before), find(after)];
  const node = now ?? was;
  const fields = node
    ? fieldChanges(settingsOf(was), settingsOf(now))
    : fieldChanges(outline(before), outline(after));
  // The icon says which type a node has that is new or gone.
  const shown = fields.filter(({ path }) => !node || (was && now) || path[0] !== "type");
  return (
    <div
      role="group"
      aria-label="Before and after"
      tabIndex={0}
      className="overflow-y-auto -outline-offset-2"
    >
      <p className="flex items-center gap-2 px-3 py-2.5 font-medium">
        {node && <NodeIcon type={node.type} size="sm" />}
        {node ? nodeName(node) : "Workflow settings"}
      </p>
      {shown.length > 0 ? (
        <FieldDiff fields={shown} />
      ) : (
        <p className="px-3 text-ink-muted">No field differs.</p>
      )}
    </div>
  );
}
