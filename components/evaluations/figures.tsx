import type { ReactNode } from "react";
import { costLabel, inAndOut } from "@/components/debugger/wording";
import { formatLatency } from "@/components/overview/wording";
import { formatCost, formatNumber } from "@/components/ui/format-number";
import { Cell, HeaderCell, Row, Table } from "@/components/ui/table";
import type { EvaluationDetail } from "@/lib/features/evaluations/views";
import { capabilityList, intervalOf, points } from "@/lib/features/evaluations/wording";

export function Figures({ evaluation }: { evaluation: EvaluationDetail }): ReactNode {
  const { accuracy, passed, checked, errors, usage, judge_cost, median_ms, p95_ms } = evaluation;
  const figures = [
    {
      label: "Accuracy",
      value: accuracy ? `${points(accuracy.value)}%` : "–",
      note: accuracy ? `95% interval ${intervalOf(accuracy)}%` : "nothing is checked yet",
    },
    {
      label: "Right",
      value: `${formatNumber(passed)} of ${formatNumber(checked)}`,
      note: `${formatNumber(checked - passed)} wrong${errors > 0 ? `, ${formatNumber(errors)} by an error` : ""}`,
    },
    {
      label: "Cost",
      value: costLabel(usage),
      note: judge_cost ? `and ${formatCost(judge_cost)} for the judge` : inAndOut(usage),
    },
    {
      label: "Median latency",
      value: formatLatency(median_ms),
      note: p95_ms === null ? "no run has succeeded" : `95% within ${formatLatency(p95_ms)}`,
    },
  ];
  return (
    <ul aria-label="Figures" className="grid grid-cols-2 gap-3 md:grid-cols-4">
      {figures.map(({ label, value, note }) => (
        <li key={label} className="card px-4 py-3">
          <p className="text-ink-muted">{label}</p>
          <p className="my-0.5 text-xl font-semibold tracking-tight tabular-nums">{value}</p>
          <p className="text-xs text-ink-faint">{note}</p>
        </li>
      ))}
    </ul>
  );
}

/** A list of pairs, since a matrix of hundreds of capabilities would be nearly empty. */
export function Confusion({ evaluation }: { evaluation: EvaluationDetail }): ReactNode {
  if (evaluation.confusion.length === 0) return null;
  return (
    <section className="flex flex-col gap-3">
      <h2 className="font-semibold">Which capability was taken for which</h2>
      <div tabIndex={0} className="max-h-80 overflow-auto card">
        <Table aria-label="Capabilities taken">
          <thead>
            <tr>
              <HeaderCell>Expected</HeaderCell>
              <HeaderCell>Taken</HeaderCell>
              <HeaderCell className="text-right">Cases</HeaderCell>
            </tr>
          </thead>
          <tbody>
            {evaluation.confusion.map(({ expected, taken, cases }, index) => (
              <Row key={index}>
                <Cell>{capabilityList(expected)}</Cell>
                {expected.join() === taken.join() ? (
                  <Cell className="text-ink-faint">as expected</Cell>
                ) : (
                  <Cell className="font-medium text-danger">{capabilityList(taken)}</Cell>
                )}
                <Cell className="text-right tabular-nums">{formatNumber(cases)}</Cell>
              </Row>
            ))}
          </tbody>
        </Table>
      </div>
    </section>
  );
}
