// Says that a result was not the run's own work.
import { History, type LucideIcon, Pin, Recycle } from "lucide-react";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import type { ResultSource } from "@/lib/core/rehearsal";
import type { TraceNode } from "../trace/trace";

type Origin = ResultSource | "pinned";

const LOOKS: Record<Origin, { icon: LucideIcon; title: string; text: string }> = {
  pinned: {
    icon: Pin,
    title: "Pinned",
    text: "This node did not run. Its output was pinned for this test run.",
  },
  stubbed: { icon: Pin, title: "Stubbed", text: "This did not run. The test gave its result." },
  reused: {
    icon: Recycle,
    title: "Reused",
    text: "This step did not run again. It has the result that it had in the replayed run.",
  },
  recorded: {
    icon: History,
    title: "Recorded",
    text: "The call was not made again. It got the result that the same call had in the replayed run.",
  },
};

function originOf(node: TraceNode): Origin | null {
  if ("span" in node) return node.span.source;
  if (node.kind !== "step") return null;
  return node.step.stubbed && node.run.trigger === "editor" ? "pinned" : node.step.source;
}

export function OriginMark({ node }: { node: TraceNode }): ReactNode {
  const origin = originOf(node);
  if (!origin) return null;
  const { icon: Icon, text } = LOOKS[origin];
  return (
    <span title={text} className="flex shrink-0 items-center gap-1 text-xs text-accent-ink">
      <Icon aria-hidden className="size-3" />
      {origin}
    </span>
  );
}

export function OriginNotice({ node }: { node: TraceNode }): ReactNode {
  const origin = originOf(node);
  if (!origin) return null;
  const { icon, title, text } = LOOKS[origin];
  return (
    <Callout icon={icon} title={title}>
      {text}
    </Callout>
  );
}
