import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format-number";
import type { Tone } from "@/components/ui/tone";
import type { Warning } from "@/lib/core/errors";
import { cutText, own } from "@/lib/core/json";
import { ERROR_ADVICE } from "./error-advice";
import { LongText } from "./long-text";

const MESSAGE_PREVIEW = 400;
const TONES: Record<string, Tone> = {
  cancelled: "neutral",
  refused: "warning",
  warning: "warning",
};

interface ErrorNoticeProps {
  error: { code: string; message: string } | null;
  /** Of the run, step or span that has the error. */
  status: string;
}

export function ErrorNotice({ error, status }: ErrorNoticeProps): ReactNode {
  if (!error) return null;
  const advice = status === "failed" && own(ERROR_ADVICE, error.code);
  return (
    <Callout tone={own(TONES, status) ?? "danger"} title={<Code>{error.code}</Code>}>
      <LongText text={error.message} preview={MESSAGE_PREVIEW} />
      {advice && <p className="mt-1 text-xs">{advice}</p>}
    </Callout>
  );
}

/** With `most`, a summary that keeps its size: the steps have all of their warnings in full. */
export function Warnings({ warnings, most }: { warnings: Warning[]; most?: number }): ReactNode {
  const distinct = [...new Map(warnings.map((it) => [`${it.code} ${it.message}`, it]))];
  if (distinct.length === 0) return null;
  const shown = distinct.slice(0, most);
  const left = distinct.length - shown.length;
  return (
    <Callout tone="warning" className="py-1.5">
      <ul aria-label="Warnings">
        {shown.map(([key, { code, message }]) => (
          <li key={key} className={most ? "truncate" : undefined}>
            <Code>{code}</Code> {most ? cutText(message, MESSAGE_PREVIEW) : message}
          </li>
        ))}
        {left > 0 && <li>And {countOf(left, "more warning")}, marked on their steps.</li>}
      </ul>
    </Callout>
  );
}

function Code({ children }: { children: string }): ReactNode {
  return <code className="mr-1 text-xs font-medium text-ink">{children}</code>;
}
