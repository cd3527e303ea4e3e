import { Handle, Position } from "@xyflow/react";
import { Pin } from "lucide-react";
import type { ReactNode } from "react";
import { kindOf } from "@/components/node-kinds";
import { cn } from "@/components/ui/cn";
import { NodeIcon } from "@/components/ui/node-icon";
import { StatusIcon } from "@/components/ui/status";
import { own, textOf } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { BRANCH_HEIGHT, HEAD_HEIGHT } from "../document/measures";
import { outletsOf } from "../document/node-facts";
import { nodeName } from "../document/node-name";
import { counted } from "../document/wording";
import { ErrorPort, TeamPort } from "./bottom-ports";
import { INLET, outletId, type Ports } from "./ports";

const STEP_STYLES: Record<string, string> = {
  running: "border-info ring-3 ring-info/20",
  waiting: "border-warning ring-3 ring-warning/20",
  succeeded: "border-success",
  failed: "border-danger ring-3 ring-danger/20",
  timed_out: "border-danger ring-3 ring-danger/20",
  skipped: "border-dashed bg-canvas shadow-none",
};

interface CardFaceProps {
  node: DocumentNode;
  ports: Ports;
  selected?: boolean;
  /** Of its step in the run on show. */
  status?: string;
  problems?: number;
  isPinned?: boolean;
  /** Shown above the card, such as how long its step took. */
  caption?: ReactNode;
}

/** How a node looks, apart from the store. A read-only graph draws a `GraphCard` instead. */
export function CardFace(props: CardFaceProps): ReactNode {
  const { node, ports, selected = false, status, problems = 0, isPinned, caption } = props;
  const { outlets, errorOutlet, hasTeam, isManaged } = ports;
  const { role, summarize } = kindOf(node.type);
  const config = configOf(node);
  const known = outletsOf(node);
  return (
    <div className="group/card size-full">
      {/* The frame lies behind, so that its border moves no handle off its stated place. */}
      <div
        className={cn(
          "absolute inset-0 card border-line-strong",
          problems > 0 && "border-danger",
          status && own(STEP_STYLES, status),
          selected && "border-accent-ink ring-3 ring-accent/25",
        )}
      />
      <div className="relative flex items-center gap-2.5 px-3" style={{ height: HEAD_HEIGHT }}>
        <Port id={INLET} type="target" hidden={role === "start" || isManaged} />
        <NodeIcon type={node.type} />
        <div data-detail className="min-w-0 flex-1">
          <p className="truncate font-medium">{nodeName(node)}</p>
          <p className="truncate text-xs text-ink-faint">
            {(isManaged && textOf(config.description)) || summarize(config)}
          </p>
        </div>
        {isPinned && (
          <Pin
            role="img"
            aria-label="Output pinned"
            className="size-3.5 shrink-0 text-accent-ink"
          />
        )}
        {status && <StatusIcon status={status} />}
        {outlets.includes(null) && (
          <Port
            id={outletId(outlets.indexOf(null))}
            type="source"
            hidden={role === "end" || isManaged || !known.includes(null)}
          />
        )}
      </div>
      {outlets.map(
        (branch, index) =>
          branch !== null && (
            <Branch key={index} index={index} name={branch} isKnown={known.includes(branch)} />
          ),
      )}
      {caption && (
        <p className="pointer-events-none absolute bottom-full left-1 mb-1 text-xs text-ink-muted">
          {caption}
        </p>
      )}
      {hasTeam && <TeamPort />}
      {errorOutlet !== "none" && <ErrorPort isShown={selected || errorOutlet === "used"} />}
      {problems > 0 && (
        <span
          role="img"
          aria-label={counted(problems, "problem")}
          className="absolute -top-2 -right-2 flex h-4.5 min-w-4.5 items-center justify-center rounded-full bg-danger-fill px-1 text-2xs font-semibold text-white"
        >
          {problems}
        </span>
      )}
    </div>
  );
}

interface BranchProps {
  index: number;
  name: string;
  /** False for one that an edge names and the node does not have. */
  isKnown: boolean;
}

function Branch({ index, name, isKnown }: BranchProps): ReactNode {
  return (
    <div className="relative flex items-center justify-end px-3" style={{ height: BRANCH_HEIGHT }}>
      <span aria-hidden className="absolute inset-x-0.5 top-0 border-t" />
      <span
        data-detail
        className={cn(
          "truncate font-mono text-xs",
          isKnown ? "text-ink-muted" : "text-danger line-through",
        )}
      >
        {name}
      </span>
      <Port id={outletId(index)} type="source" />
    </div>
  );
}

interface PortProps {
  id: string;
  type: "source" | "target";
  /** It exists only so that a faulty edge can still be drawn, selected and removed. */
  hidden?: boolean;
}

function Port({ id, type, hidden = false }: PortProps): ReactNode {
  return (
    <Handle
      id={id}
      type={type}
      position={type === "source" ? Position.Right : Position.Left}
      isConnectable={!hidden}
      className={cn(hidden && "invisible")}
    />
  );
}
