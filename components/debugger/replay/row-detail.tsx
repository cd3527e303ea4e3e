import { ArrowUpRight, Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import { compareAddress, runAddress } from "@/components/addresses";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { ErrorNotice } from "../detail/notices";
import { Absent, Section } from "../detail/pane";
import { OutputSection, ValueSection } from "../detail/value-section";
import { childOf } from "../trace/trace";
import { type AlignedRow, hasInput, type Part } from "./align";
import { Sides } from "./sides";
import { type PartValues, usePartValues } from "./use-part-values";
import { ValueDifference } from "./value-difference";

const REORDERED = "Only the order of its keys differs.";

/** What differs between the two sides of a row, and then both in full. */
export function RowDetail({ row }: { row: AlignedRow }): ReactNode {
  const left = usePartValues(row.left);
  const right = usePartValues(row.right);
  const error = left.error ?? right.error;
  if (error) {
    const retry = (): unknown => Promise.all([left.refetch(), right.refetch()]);
    return <LoadError title="The values could not be loaded" error={error} onRetry={retry} />;
  }
  if (left.data === undefined || right.data === undefined) return <SkeletonRows rows={3} />;
  const hasInputs = [row.left, row.right].every((part) => part && hasInput(part));
  const differs = (value: "input" | "output"): boolean => {
    const [one, other] = [row.left?.digest?.[value], row.right?.digest?.[value]];
    return Boolean(one && other) && one !== other;
  };
  return (
    <div className="space-y-5">
      {row.verdict === "unknown" && (
        <Absent>A result was empty, or too long to keep, so the two cannot be compared.</Absent>
      )}
      {row.verdict === "changed" && left.data && right.data && (
        <>
          {hasInputs && differs("input") && (
            <Section title="Difference in the input">
              <ValueDifference
                noun="input"
                same={REORDERED}
                left={left.data.input}
                right={right.data.input}
              />
            </Section>
          )}
          {differs("output") && left.data.status === right.data.status && (
            <Section title="Difference in the output">
              <ValueDifference
                noun="output"
                same={REORDERED}
                left={left.data.output}
                right={right.data.output}
              />
            </Section>
          )}
        </>
      )}
      <Sides
        left={<Whole part={row.left} values={left.data} />}
        right={<Whole part={row.right} values={right.data} />}
      />
      <CompareChildren row={row} />
    </div>
  );
}

function Whole({ part, values }: { part?: Part; values: PartValues | null }): ReactNode {
  if (!part || !values) return <Absent>Not in this run.</Absent>;
  const { run, key, status } = part.node;
  if (status === "skipped") return <Absent>No branch that leads to it was taken.</Absent>;
  return (
    <div className="space-y-3">
      <ErrorNotice error={values.error} status={status} />
      {values.input !== null && <ValueSection title="Input" value={values.input} />}
      <OutputSection of={values} />
      <Button asChild size="sm" variant="ghost">
        <Link href={runAddress(run.project_id, run.id, key)}>
          Show in its trace
          <ArrowUpRight aria-hidden />
        </Link>
      </Button>
    </div>
  );
}

function CompareChildren({ row }: { row: AlignedRow }): ReactNode {
  const [left, right] = [row.left, row.right].map((part) => part && childOf(part.node));
  if (!left || !right) return null;
  return (
    <Button asChild size="sm">
      <Link href={compareAddress(row.node.run.project_id, right.id, left.id)}>
        <Columns2 aria-hidden />
        Compare the child runs
      </Link>
    </Button>
  );
}
