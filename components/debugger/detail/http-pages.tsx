import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/status";
import { Cell, HeaderCell, Row, Table } from "@/components/ui/table";
import { Duration } from "@/components/ui/time";
import type { SpanDetail } from "@/lib/core/execution-views";
import type { PageSpanData } from "@/lib/nodes/http/paginate";
import { WithSpans } from "../agent/with-spans";
import type { StepNode } from "../trace/trace";

const NUMBER_STYLE = "text-right whitespace-nowrap tabular-nums";

export function HttpPages({ node }: { node: StepNode }): ReactNode {
  return (
    <WithSpans node={node}>
      {(spans) => (
        <Table aria-label="Pages">
          <thead>
            <tr>
              <HeaderCell>Page</HeaderCell>
              <HeaderCell>Address</HeaderCell>
              <HeaderCell>Status</HeaderCell>
              <HeaderCell className="text-right">Items</HeaderCell>
              <HeaderCell className="text-right">Time</HeaderCell>
            </tr>
          </thead>
          <tbody>
            {spans.map((span) => span.kind === "page" && <PageRow key={span.id} span={span} />)}
          </tbody>
        </Table>
      )}
    </WithSpans>
  );
}

function PageRow({ span }: { span: SpanDetail }): ReactNode {
  const { page, url, status, items } = span.data as PageSpanData;
  return (
    <Row>
      <Cell className="tabular-nums">{page}</Cell>
      <Cell title={url} className="w-full font-mono text-xs">
        <span className="line-clamp-2 wrap-anywhere">{url}</span>
      </Cell>
      <Cell className="tabular-nums">{status ?? <StatusBadge status={span.status} />}</Cell>
      <Cell className={NUMBER_STYLE}>{items}</Cell>
      <Cell className={NUMBER_STYLE}>
        <Duration from={span.started_at} to={span.finished_at} />
      </Cell>
    </Row>
  );
}
