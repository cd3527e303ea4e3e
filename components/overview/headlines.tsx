import type { ReactNode } from "react";
import { ANY_FAILURE, type RunFilters } from "@/components/debugger/list/filters";
import { costLabel, tokensOf } from "@/components/debugger/wording";
import { countOf, formatCompact, formatNumber } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import type { AnswerFigures, Overview } from "@/lib/features/overview/views";
import type { ListLinks } from "./list-links";
import { formatLatency, formatShare } from "./wording";

interface Headline {
  label: string;
  value: string;
  note: string;
  filters?: Partial<RunFilters>;
}

export function Headlines({
  overview,
  links,
}: {
  overview: Overview;
  links: ListLinks;
}): ReactNode {
  const { totals, answers } = overview;
  const { runs, failures, cost, unpriced_requests } = totals;
  const headlines: Headline[] = [
    { label: "Runs", value: formatNumber(runs), note: "started in this period" },
    {
      label: "Failures",
      value: formatNumber(failures),
      note: `${formatShare(failures, runs)} of runs`,
      filters: { status: ANY_FAILURE },
    },
    {
      label: "Median latency",
      value: formatLatency(totals.median_ms),
      note:
        totals.p95_ms === null ? "no run succeeded" : `95% within ${formatLatency(totals.p95_ms)}`,
      filters: { status: "succeeded" },
    },
    {
      label: "Cost",
      value: costLabel(totals),
      note:
        unpriced_requests > 0
          ? `${countOf(unpriced_requests, "request")} had no price`
          : `${costLabel({ ...totals, cost: (cost ?? 0) / Math.max(runs, 1) })} a run`,
    },
    {
      label: "Tokens",
      value: formatCompact(tokensOf(totals)),
      note: `${formatCompact(totals.input_tokens)} in · ${formatCompact(totals.output_tokens)} out`,
    },
  ];
  const hasAnswers = answers.questions + answers.thumbs_up + answers.thumbs_down > 0;
  return (
    <>
      <Cards title="Totals" headlines={headlines} links={links} />
      {hasAnswers && <Cards title="Answers" headlines={answerHeadlines(answers)} links={links} />}
    </>
  );
}

function answerHeadlines(answers: AnswerFigures): Headline[] {
  const { questions, answered, with_gap, thumbs_up, thumbs_down } = answers;
  const ratings = thumbs_up + thumbs_down;
  const ofRatings = (count: number): string =>
    ratings > 0 ? `${formatShare(count, ratings)} of ratings` : "nobody rated an answer";
  return [
    {
      label: "Questions answered",
      value: questions > 0 ? formatShare(answered, questions) : "–",
      note: `${formatNumber(answered)} of ${formatNumber(questions)} put to a Super Agent`,
      filters: { status: "succeeded", gap: "false" },
    },
    {
      label: "Had a gap",
      value: formatNumber(with_gap),
      note: "a capability was missing",
      filters: { gap: "true" },
    },
    {
      label: "Helpful",
      value: formatNumber(thumbs_up),
      note: ofRatings(thumbs_up),
      filters: { feedback: "up" },
    },
    {
      label: "Not helpful",
      value: formatNumber(thumbs_down),
      note: ofRatings(thumbs_down),
      filters: { feedback: "down" },
    },
  ];
}

function Cards(props: { title: string; headlines: Headline[]; links: ListLinks }): ReactNode {
  const { title, headlines, links } = props;
  return (
    <ul
      aria-label={title}
      className="grid grid-cols-2 gap-3 md:auto-cols-fr md:grid-flow-col md:grid-cols-none"
    >
      {headlines.map(({ label, value, note, filters }) => (
        <li key={label}>
          <Link
            href={links.runs(filters)}
            className="block h-full card px-4 py-3 hover:border-line-strong"
          >
            <p className="text-ink-muted">{label}</p>
            <p className="my-0.5 text-xl font-semibold tracking-tight tabular-nums">{value}</p>
            <p className="text-xs text-ink-faint">{note}</p>
          </Link>
        </li>
      ))}
    </ul>
  );
}
