import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface SectionProps {
  title?: string;
  /** Sits at the far end of the title's line. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-3.5 border-b p-4 last:border-b-0">
      {title && (
        <div className="flex items-center justify-between gap-2">
          <h3 className="font-semibold">{title}</h3>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}

interface FoldedSectionProps {
  title: string;
  /** What it holds, in one line, shown while it is folded. */
  summary?: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its fields stay in the page while it is folded, so that a problem can lead to one and unfold it. */
export function FoldedSection({
  title,
  summary,
  startsOpen,
  children,
}: FoldedSectionProps): ReactNode {
  const [open] = useState(startsOpen);
  return (
    <details open={open} className="group/section border-b last:border-b-0">
      <summary className="flex list-none items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-subtle">
        <h3 className="shrink-0 font-semibold group-has-[[role=alert]]/section:text-danger">
          {title}
        </h3>
        <span className="min-w-0 flex-1 truncate text-right text-xs text-ink-faint group-open/section:invisible">
          {summary}
        </span>
        <ChevronRight
          aria-hidden
          className="-ml-1.5 size-3.5 shrink-0 text-ink-faint group-open/section:rotate-90"
        />
      </summary>
      <div className="flex flex-col gap-3.5 px-4 pt-1 pb-4">{children}</div>
    </details>
  );
}
