"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Skeleton } from "@/components/ui/skeleton";
import type { GraphViewProps } from "./graph-marks";

export type { NodeMark } from "./graph-marks";

const GraphCanvas = dynamic(async () => (await import("./graph-canvas")).GraphCanvas, {
  ssr: false,
  loading: () => <Skeleton className="size-full rounded-none" />,
});

/** A workflow as the editor draws it, to look at and to choose a node from. */
export function GraphView({ className, ...props }: GraphViewProps): ReactNode {
  return (
    <div className={cn("size-full min-w-0 overflow-hidden bg-canvas", className)}>
      <GraphCanvas {...props} />
    </div>
  );
}
