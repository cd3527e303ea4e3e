import type { NodeProps } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import type { Problem } from "@/lib/core/errors";
import { groupBy } from "@/lib/core/group-by";
import { memoized } from "@/lib/core/memoized";
import { useEditorState } from "../editor-context";
import { usePinned } from "../pins/use-pinned";
import { CardFace } from "./card-face";
import type { CardNode } from "./flow-elements";
import { StepCaption } from "./step-caption";

export const NodeCard = memo(NodeCardContent, (before, after) => {
  return before.data === after.data && before.selected === after.selected;
});

function NodeCardContent({ id, data, selected }: NodeProps<CardNode>): ReactNode {
  const node = useEditorState((state) => state.nodes.get(id));
  const status = useEditorState((state) => state.steps.get(id)?.status);
  const problems = useEditorState(({ workflow }) => byNode(workflow.problems).get(id)?.length ?? 0);
  const isPinned = usePinned(id);
  if (!node) return null;
  return (
    <CardFace
      node={node}
      ports={data}
      selected={selected}
      status={status}
      problems={problems}
      isPinned={isPinned}
      caption={status && <StepCaption nodeId={id} />}
    />
  );
}

/** Counted once for each list, since every card asks after every change of the store. */
const byNode = memoized((problems: Problem[]) => groupBy(problems, ({ node_id }) => node_id));
