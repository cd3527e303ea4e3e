import type { ReactNode } from "react";
import type { Tone } from "@/components/ui/tone";
import type { DocumentEdge, WorkflowDocument } from "@/lib/core/workflow/document";

/** What a view says about one node. Give a label or an icon, so that colour is not the only sign. */
export interface NodeMark {
  tone: Tone;
  label?: string;
  icon?: ReactNode;
  dimmed?: boolean;
}

export interface GraphViewProps {
  /** Must be drawable. It is laid out once for each object, so keep it the same between renders. */
  document: WorkflowDocument;
  marks?: ReadonlyMap<string, NodeMark>;
  /**
   * An edge with a tone is thicker, a "danger" one is dashed, and a "neutral" one fades. The link
   * from a Supervisor to one of its workers is asked about as an edge between the two.
   */
  edgeTone?: (edge: DocumentEdge) => Tone | null | undefined;
  /** It is brought into view when it changes. */
  selected?: string | null;
  onSelect?: (nodeId: string) => void;
  /** Where a graph too large to be read whole opens, while nothing is selected. */
  focus?: string | null;
  label?: string;
  /** It fills its parent, unless this gives it a height. */
  className?: string;
}
