import type { ReactNode } from "react";
import { formatNumber } from "@/components/ui/format-number";
import { isFinal } from "@/lib/core/run";
import { LongText } from "../detail/long-text";
import { ErrorNotice } from "../detail/notices";
import { Figure, Figures, Section } from "../detail/pane";
import type { StepNode } from "../trace/trace";
import { type SpanOf, spansOf } from "./agent-step";
import { WithSpans } from "./with-spans";

type CompressionSpan = SpanOf<"compression">;

const CAUSES = {
  threshold: "The history passed the node's threshold",
  overflow: "The model's server said that the history was too long",
};

export function describeCompression({ status, data }: CompressionSpan): string {
  const cause = `${CAUSES[data.reason]}, at ${formatNumber(data.characters_before)} characters.`;
  if (!isFinal(status)) return `${cause} It is being summarised.`;
  if (data.characters_after === null)
    return `${cause} No summary came of it, so the history stayed as it was.`;
  return `${cause} A summary took its place, which left ${formatNumber(data.characters_after)}.`;
}

export function Compressions({ node }: { node: StepNode }): ReactNode {
  return (
    <WithSpans node={node}>
      {(spans) =>
        spansOf(spans, "compression").map((span, index) => (
          <Section key={span.id} title={`Compression ${index + 1}`}>
            <Compression span={span} />
          </Section>
        ))
      }
    </WithSpans>
  );
}

export function Compression({ span }: { span: CompressionSpan }): ReactNode {
  const { reason, characters_before: before, characters_after: after, summary, error } = span.data;
  return (
    <div className="space-y-2">
      <p className="text-ink-muted">{describeCompression(span)}</p>
      <Figures>
        <Figure label="Reason">{reason === "threshold" ? "Threshold" : "Overflow"}</Figure>
        <Figure label="Characters before">{formatNumber(before)}</Figure>
        {after !== null && <Figure label="Characters after">{formatNumber(after)}</Figure>}
      </Figures>
      <ErrorNotice error={error} status="warning" />
      {summary !== null && (
        <div className="space-y-1 rounded-lg border px-3 py-2">
          <p className="text-xs text-ink-faint">Summary</p>
          <LongText text={summary} markdown />
        </div>
      )}
    </div>
  );
}
