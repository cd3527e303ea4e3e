// The parts that every detail view is made of.
import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import { Fact, Facts } from "../facts";
import { TraceIcon } from "../trace/trace-icon";
import type { TraceNode } from "../trace/trace";

export const PANE_BODY_STYLE = "relative min-h-0 flex-1 space-y-5 overflow-y-auto p-5";

interface PaneHeaderProps {
  node: TraceNode;
  /** What sort of thing it is, such as "Super Agent". */
  sort: string;
  action?: ReactNode;
  /** Its facts. */
  children?: ReactNode;
}

export function PaneHeader({ node, sort, action, children }: PaneHeaderProps): ReactNode {
  return (
    <div className="shrink-0 space-y-2 px-5 pt-4 pb-2">
      <div className="flex flex-wrap items-center gap-2">
        <TraceIcon node={node} size="md" />
        <h2 title={node.label} className="truncate text-base font-semibold">
          {node.label}
        </h2>
        {sort !== node.label && <span className="shrink-0 text-ink-faint">{sort}</span>}
        <StatusBadge status={node.status} />
        <div className="ml-auto flex gap-2">{action}</div>
      </div>
      <Facts>
        {node.status !== "skipped" && node.status !== "refused" && (
          <Fact label="Duration">
            <Duration from={node.startedAt} to={node.finishedAt} />
          </Fact>
        )}
        {children}
      </Facts>
    </div>
  );
}

export function PaneBody({ children }: { children: ReactNode }): ReactNode {
  return (
    // It scrolls, so the keyboard must be able to reach it.
    <div tabIndex={0} className={`${PANE_BODY_STYLE} mt-2 border-t -outline-offset-2`}>
      {children}
    </div>
  );
}

interface SectionProps {
  title: string;
  /** Beside the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, children }: SectionProps): ReactNode {
  return (
    <div role="group" aria-label={title} className="min-w-0 space-y-2">
      <div className="flex items-center gap-2">
        <h3 className="font-medium">{title}</h3>
        {aside}
      </div>
      {children}
    </div>
  );
}

/** Says why there is nothing where something might have been. */
export function Absent({ children }: { children: ReactNode }): ReactNode {
  return <p className="rounded-md border border-dashed px-3 py-2 text-ink-muted">{children}</p>;
}

/** For a section's `aside`: how many it lists, and what the records call them. */
export function Count({ of, field }: { of: readonly unknown[]; field?: string }): ReactNode {
  return (
    <>
      <span className="text-ink-faint tabular-nums">{of.length}</span>
      {field && <code className="ml-auto text-xs text-ink-faint">{field}</code>}
    </>
  );
}

interface LabelledProps {
  label: string;
  children: ReactNode;
}

/** One labelled block of a `dl`. */
export function Part({ label, children }: LabelledProps): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="mb-1 text-xs text-ink-faint">{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** A strip of a few numbers. */
export function Figures({ children }: { children: ReactNode }): ReactNode {
  return <dl className="flex divide-x rounded-lg border">{children}</dl>;
}

export function Figure({ label, title, children }: LabelledProps & { title?: string }): ReactNode {
  return (
    <div title={title} className="min-w-0 flex-auto px-3 py-2">
      <dt className="text-xs text-ink-faint">{label}</dt>
      <dd className="font-medium tabular-nums">{children}</dd>
    </div>
  );
}
