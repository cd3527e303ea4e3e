import { ArrowUpRight, Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import { compareAddress, runAddress } from "@/components/addresses";
import { Callout } from "@/components/ui/callout";
import { ButtonLink } from "@/components/ui/link";
import { NotLoaded } from "@/components/ui/load-error";
import { ErrorNotice } from "../detail/notices";
import { Absent, Section } from "../detail/pane";
import { OutputSection, ValueSection } from "../detail/value-section";
import { childOf } from "../trace/trace";
import { type AlignedRow, differsInside, hasInput, type Part } from "./align";
import { Sides } from "./sides";
import { type PartValues, usePartValues } from "./use-part-values";
import { ValueDifference } from "./value-difference";

const REORDERED = "Only the order of its keys differs.";

/** What differs between the two sides of a row, and then both in full. */
export function RowDetail({ row }: { row: AlignedRow }): ReactNode {
  const left = usePartValues(row.left);
  const right = usePartValues(row.right);
  const error = left.error ?? right.error;
  if (error || left.data === undefined || right.data === undefined) {
    const refetch = (): unknown => Promise.all([left.refetch(), right.refetch()]);
    return <NotLoaded noun="values" query={{ error, refetch }} />;
  }
  const hasInputs = [row.left, row.right].every((part) => part && hasInput(part));
  function difference(noun: "input" | "output"): ReactNode {
    const [one, other] = [row.left?.digest?.[noun], row.right?.digest?.[noun]];
    if (!one || !other || one === other || !left.data || !right.data) return null;
    return (
      <Section title={`Difference in the ${noun}`}>
        <ValueDifference
          noun={noun}
          same={REORDERED}
          left={left.data[noun]}
          right={right.data[noun]}
        />
      </Section>
    );
  }
  return (
    <div className="space-y-5">
      {row.verdict === "unknown" && (
        <Absent>A result was empty, or too long to keep, so the two cannot be compared.</Absent>
      )}
      {differsInside(row) && (
        <Callout tone="warning">The steps inside the two child runs differ.</Callout>
      )}
      {row.verdict === "changed" && hasInputs && difference("input")}
      {row.verdict === "changed" &&
        left.data?.status === right.data?.status &&
        difference("output")}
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
      <ButtonLink size="sm" variant="ghost" href={runAddress(run.project_id, run.id, key)}>
        Show in its trace
        <ArrowUpRight aria-hidden />
      </ButtonLink>
    </div>
  );
}

function CompareChildren({ row }: { row: AlignedRow }): ReactNode {
  const [left, right] = [row.left, row.right].map((part) => part && childOf(part.node));
  if (!left || !right) return null;
  return (
    <ButtonLink size="sm" href={compareAddress(row.node.run.project_id, right.id, left.id)}>
      <Columns2 aria-hidden />
      Compare the child runs
    </ButtonLink>
  );
}
