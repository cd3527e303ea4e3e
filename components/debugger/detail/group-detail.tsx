import type { ReactNode } from "react";
import { formatNumber } from "@/components/ui/format-number";
import { StatusBadge } from "@/components/ui/status";
import { NodeLink } from "../trace/node-link";
import type { GroupNode } from "../trace/trace";
import { Paged } from "./paged";
import { Figure, Figures, PaneBody, PaneHeader, Section } from "./pane";

export function GroupDetail({ node }: { node: GroupNode }): ReactNode {
  const { runs, failed } = node;
  const succeeded = runs.filter(({ status }) => status === "succeeded").length;
  return (
    <>
      <PaneHeader node={node} sort={node.label} />
      <PaneBody>
        <Figures>
          <Figure label="Runs">{formatNumber(runs.length)}</Figure>
          <Figure label="Succeeded">{formatNumber(succeeded)}</Figure>
          <Figure label="Failed">{formatNumber(failed.length)}</Figure>
        </Figures>
        {failed.length > 0 && (
          <Section title="Failed runs">
            <Paged label="Failed runs" items={failed}>
              {(shown) =>
                shown.map((run) => (
                  <li key={run.key} className="flex items-center justify-between gap-2">
                    <NodeLink to={run} />
                    <StatusBadge status={run.status} />
                  </li>
                ))
              }
            </Paged>
          </Section>
        )}
      </PaneBody>
    </>
  );
}
