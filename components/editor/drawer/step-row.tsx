import { ChevronRight, Pin } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { JsonView } from "@/components/ui/json-view";
import { NodeIcon } from "@/components/ui/node-icon";
import { StatusIcon, statusLook } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import type { StepView } from "@/lib/core/execution-views";
import { nodeName } from "../document/node-name";
import { counted } from "../document/wording";
import { useEditorState } from "../editor-context";

export function StepRow({ step }: { step: StepView }): ReactNode {
  const { node_id: id, type, status, branch } = step;
  const name = useEditorState(({ nodes }) => nodeName(nodes.get(id) ?? { id, type }));
  const [open, setOpen] = useState(false);
  const calls = step.spans.filter(({ kind }) => kind === "call").length;
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        className="flex h-8 w-full items-center gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-subtle"
        onClick={() => setOpen(!open)}
      >
        <ChevronRight aria-hidden className={cn("size-3.5 text-ink-faint", open && "rotate-90")} />
        <NodeIcon type={type} size="sm" />
        <span className="truncate font-medium">{name}</span>
        {branch !== null && <Badge className="font-mono font-normal">{branch}</Badge>}
        {step.stubbed && (
          <Badge tone="accent">
            <Pin aria-hidden />
            Pinned
          </Badge>
        )}
        {calls > 0 && <Badge>{counted(calls, "call")}</Badge>}
        <span className="ml-auto text-xs text-ink-faint">
          {status !== "skipped" && <Duration from={step.started_at} to={step.finished_at} />}
        </span>
        <StatusIcon status={status} className="size-3.5" />
      </button>
      {open && (
        <div className="px-2 pt-0.5 pb-2">
          <StepOutput step={step} />
        </div>
      )}
    </li>
  );
}

export function StepOutput({ step: { status, error, output } }: { step: StepView }): ReactNode {
  if (error) return <p className="px-1 wrap-anywhere text-danger">{error.message}</p>;
  if (status === "succeeded") return <JsonView value={output} />;
  return <p className="px-1 text-ink-muted">{statusLook(status).label}: it has no output.</p>;
}
