import { type ReactNode, useState } from "react";
import { ANY_FAILURE } from "@/components/debugger/list/filters";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { countOf, formatNumber } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import { Cell, HeaderCell, Row, ROW_LINK_STYLE, Table } from "@/components/ui/table";
import type { CapabilityFigures } from "@/lib/features/overview/views";
import type { ListLinks } from "./list-links";
import { formatShare } from "./wording";

const SHOWN_AT_FIRST = 10;
const FIGURE = "text-right text-ink-muted tabular-nums";

interface CapabilityTableProps {
  capabilities: CapabilityFigures[];
  links: ListLinks;
}

export function CapabilityTable({ capabilities, links }: CapabilityTableProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? capabilities : capabilities.slice(0, SHOWN_AT_FIRST);
  const most = Math.max(1, capabilities[0]?.calls ?? 0);
  return (
    <section className="overflow-x-auto card">
      <h2 className="px-4 pt-4 font-medium">Calls by capability</h2>
      {shown.length === 0 ? (
        <p className="px-4 pt-6 pb-10 text-center text-ink-faint">
          No agent called a workflow in this period.
        </p>
      ) : (
        <Table aria-label="Calls by capability" className="min-w-2xl table-fixed">
          <thead>
            <tr>
              <HeaderCell className="w-1/4">Capability</HeaderCell>
              <HeaderCell className="text-right">Calls</HeaderCell>
              <HeaderCell className="w-24 text-right">Errors</HeaderCell>
              <HeaderCell className="w-24 text-right">Error rate</HeaderCell>
              <HeaderCell className="w-24 text-right">Refused</HeaderCell>
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <CapabilityRow key={row.workflow_id} row={row} most={most} links={links} />
            ))}
          </tbody>
        </Table>
      )}
      {shown.length < capabilities.length && (
        <div className="flex justify-center border-t p-2">
          <Button variant="ghost" onClick={() => setShowsAll(true)}>
            Show all {capabilities.length}
          </Button>
        </div>
      )}
    </section>
  );
}

function CapabilityRow(props: {
  row: CapabilityFigures;
  most: number;
  links: ListLinks;
}): ReactNode {
  const { row, most, links } = props;
  const { workflow_id, workflow_name, calls, errors, refused } = row;
  const width = (count: number): { width: string } => ({ width: `${(count / most) * 100}%` });
  return (
    <Row>
      <Cell className="truncate">
        <Link href={links.calls(workflow_id)} className={ROW_LINK_STYLE}>
          {workflow_name}
        </Link>
      </Cell>
      <Cell className={FIGURE}>
        <div className="flex items-center gap-3">
          <div aria-hidden className="flex h-2 flex-1 *:first:rounded-l-xs *:last:rounded-r-xs">
            {calls > errors && (
              <div className="min-w-0.5 bg-accent" style={width(calls - errors)} />
            )}
            {errors > 0 && <div className="min-w-0.5 bg-danger-fill" style={width(errors)} />}
          </div>
          <span className="w-16">{formatNumber(calls)}</span>
        </div>
      </Cell>
      <Cell className={FIGURE}>
        {errors === 0 ? (
          0
        ) : (
          <Link
            href={links.calls(workflow_id, ANY_FAILURE)}
            aria-label={`${countOf(errors, "error")} of ${workflow_name}`}
            className="relative -m-2 rounded-xs p-2 font-medium text-danger underline decoration-danger/40 underline-offset-2"
          >
            {formatNumber(errors)}
          </Link>
        )}
      </Cell>
      <Cell className={FIGURE}>{formatShare(errors, calls)}</Cell>
      <Cell className={cn(FIGURE, refused > 0 && "text-warning")}>{formatNumber(refused)}</Cell>
    </Row>
  );
}
