import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { NodeIcon } from "@/components/ui/node-icon";
import { StatusBadge } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import {
  DONE,
  type DecisionSpanData,
  type MemoryChange,
  type RejectedTry,
} from "@/lib/nodes/supervisor/records";
import { LongText } from "../detail/long-text";
import { ErrorNotice } from "../detail/notices";
import { NodeLink } from "../trace/node-link";
import type { StepNode } from "../trace/trace";
import { MemoryValue } from "./memory-value";

const PREVIEW = 600;
const CHANGE_TONES = { added: "success", replaced: "info", unchanged: "neutral" } as const;

interface DecisionProps {
  data: DecisionSpanData;
  /** The step that it led to. */
  worker: StepNode | undefined;
}

export function Decision({ data, worker }: DecisionProps): ReactNode {
  const { iteration, next_node, reasoning, task, rejected, error, memory, repeats } = data;
  const title = next_node === DONE ? "Done" : (worker?.label ?? next_node ?? "No decision");
  return (
    <div className="rounded-lg border">
      <div className="flex h-10 items-center gap-2 rounded-t-lg border-b bg-subtle px-3">
        <span className="text-xs text-ink-faint tabular-nums">{iteration}</span>
        {worker && <NodeIcon type={worker.step.type} size="sm" />}
        <h3 className="truncate font-medium">{title}</h3>
        {worker && <StatusBadge status={worker.status} />}
        {repeats > 0 && <Badge tone="warning">same result {repeats + 1} times</Badge>}
        {worker && (
          <span className="ml-auto flex shrink-0 items-center gap-3 text-xs text-ink-muted">
            <Duration from={worker.startedAt} to={worker.finishedAt} />
            <NodeLink to={worker}>
              Show step<span className="sr-only"> of decision {iteration}</span>
            </NodeLink>
          </span>
        )}
      </div>
      <div className="space-y-2.5 p-3">
        {rejected.length > 0 && <Rejected tries={rejected} />}
        {next_node !== null && (
          <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-4 gap-y-2">
            <Row label="Reasoning">
              <LongText text={reasoning || "None was given."} preview={PREVIEW} />
            </Row>
            {task && (
              <Row label="Task">
                <LongText text={task} preview={PREVIEW} />
              </Row>
            )}
            {memory && (
              <Row label="Memory">
                <Change memory={memory} />
              </Row>
            )}
          </dl>
        )}
        {next_node !== null && <ErrorNotice error={error} status="failed" />}
      </div>
    </div>
  );
}

function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-xs text-ink-faint">{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Change({ memory: { key, change, value } }: { memory: MemoryChange }): ReactNode {
  return (
    <div className="space-y-1.5">
      <p className="flex items-center gap-2">
        <code className="truncate text-xs">{key}</code>
        <Badge tone={CHANGE_TONES[change]}>{change}</Badge>
      </p>
      {change !== "unchanged" && <MemoryValue value={value} preview={PREVIEW} />}
    </div>
  );
}

function Rejected({ tries }: { tries: RejectedTry[] }): ReactNode {
  return (
    <Callout tone="warning" className="py-1.5">
      <ol aria-label="Rejected replies">
        {tries.map(({ fault }, index) => (
          <li key={index} className="wrap-anywhere">
            <span className="font-medium text-ink">Rejected:</span> {fault}
          </li>
        ))}
      </ol>
    </Callout>
  );
}
