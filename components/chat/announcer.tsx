import { type ReactNode, useState } from "react";
import { isFinal } from "@/lib/core/run";
import type { Turn } from "@/lib/features/conversations/views";

const MOST_SPOKEN = 1000;

/** Tells a screen reader of an answer once, when it is whole, and never of one that was already there. */
export function Announcer({ last, isBusy }: { last?: Turn; isBusy: boolean }): ReactNode {
  const [wasBusy, setWasBusy] = useState(false);
  if (isBusy && !wasBusy) setWasBusy(true);
  return (
    <p role="status" className="sr-only">
      {isBusy ? progressOf(last) : wasBusy && last && outcomeOf(last)}
    </p>
  );
}

function progressOf(last: Turn | undefined): string {
  return last?.status === "waiting"
    ? "Waiting for a person, a time or another system."
    : "Working on an answer.";
}

/** A failure is an alert of its own. */
function outcomeOf({ status, answer }: Turn): string {
  if (status === "cancelled") return "The answer was stopped.";
  return isFinal(status) && answer ? `Answered: ${answer.slice(0, MOST_SPOKEN)}` : "";
}
