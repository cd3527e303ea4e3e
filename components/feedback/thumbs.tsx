"use client";

import { ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { IconButton } from "@/components/ui/icon-button";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/use-action";
import type { Feedback } from "@/lib/core/execution-views";
import { LONGEST_COMMENT, RATINGS } from "@/lib/core/run";

export const RATING_LOOKS = {
  up: { label: "Helpful", icon: ThumbsUp, tone: "success" },
  down: { label: "Not helpful", icon: ThumbsDown, tone: "danger" },
} as const;

interface ThumbsProps {
  feedback: Feedback | null;
  /** Null takes it back. Gives what is then stored. */
  save: (feedback: Feedback | null) => Promise<ActionResult<Feedback | null>>;
}

/** Goes in a row that wraps: the comment takes a line of its own, after the row's other items. */
export function Thumbs({ feedback: given, save }: ThumbsProps): ReactNode {
  const [saved, setSaved] = useState<{ over: Feedback | null; feedback: Feedback | null }>();
  const feedback = saved?.over === given ? saved.feedback : given;
  const [draft, setDraft] = useState<string | null>(null);
  const keep = (stored: Feedback | null): void => setSaved({ over: given, feedback: stored });
  const rating = useAction(save, (stored) => {
    keep(stored);
    setDraft((typed) => (stored ? (typed ?? stored.comment ?? "") : null));
  });
  const commenting = useAction(save, (stored) => {
    keep(stored);
    setDraft(null);
  });
  const error = draft === null ? rating.error : (rating.error ?? commenting.error);

  function rate(chosen: Feedback["rating"]): void {
    if (rating.pending) return;
    const comment = feedback?.comment ?? null;
    rating.run(feedback?.rating === chosen ? null : { rating: chosen, comment });
  }

  return (
    <>
      {RATINGS.map((value) => {
        const { label, icon: Icon } = RATING_LOOKS[value];
        const isChosen = feedback?.rating === value;
        return (
          <IconButton
            key={value}
            size="sm"
            label={label}
            aria-pressed={isChosen}
            onClick={() => rate(value)}
          >
            <Icon className={cn(isChosen && "fill-accent-soft text-accent-ink")} />
          </IconButton>
        );
      })}
      {feedback && draft !== null && (
        <form
          className="order-last mt-1 ml-1.5 flex basis-full gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            commenting.run({ rating: feedback.rating, comment: draft });
          }}
        >
          <Input
            aria-label="Comment"
            placeholder={
              feedback.rating === "down" ? "What was wrong? (optional)" : "Add a comment"
            }
            className="max-w-md"
            maxLength={LONGEST_COMMENT}
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
          <Button type="submit" loading={commenting.pending}>
            Save comment
          </Button>
        </form>
      )}
      {feedback?.comment && draft === null && (
        <p className="order-last ml-1.5 basis-full text-xs wrap-anywhere text-ink-muted">
          “{feedback.comment}”{" "}
          <button type="button" className="link" onClick={() => setDraft(feedback.comment)}>
            Edit comment
          </button>
        </p>
      )}
      {error && (
        <p role="alert" className="order-last ml-1.5 basis-full text-xs text-danger">
          {error.message}
        </p>
      )}
    </>
  );
}
