import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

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
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its fields stay in the page while it is folded, so that a problem can lead to one and unfold it. */
export function FoldedSection({ title, startsOpen, children }: FoldedSectionProps): ReactNode {
  return (
    <details open={startsOpen} className="group/section border-b last:border-b-0">
      <summary className="flex list-none items-center justify-between px-4 py-3 -outline-offset-2 hover:bg-subtle">
        <h3 className="font-semibold group-has-aria-invalid/section:text-danger">{title}</h3>
        <ChevronRight
          aria-hidden
          className="size-3.5 text-ink-faint group-open/section:rotate-90"
        />
      </summary>
      <div className="flex flex-col gap-3.5 px-4 pt-1 pb-4">{children}</div>
    </details>
  );
}
