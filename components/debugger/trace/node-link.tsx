import { createContext, type ReactNode, use } from "react";
import type { TraceNode } from "./trace";

export const SelectNode = createContext<(node: TraceNode) => void>(() => undefined);

/** Selects a row of the trace from within the details. */
export function NodeLink({ to, children }: { to: TraceNode; children?: ReactNode }): ReactNode {
  const select = use(SelectNode);
  return (
    <button type="button" className="min-h-6 truncate link" onClick={() => select(to)}>
      {children ?? to.label}
    </button>
  );
}
