import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatNumber } from "@/components/ui/format-number";
import { IconButton } from "@/components/ui/icon-button";

const PAGE_SIZE = 25;

interface PagedProps<Item> {
  label: string;
  items: Item[];
  /** Gives the `li`s of one page. */
  children: (shown: Item[]) => ReactNode;
}

export function Paged<Item>({ label, items, children }: PagedProps<Item>): ReactNode {
  const [wanted, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(items.length / PAGE_SIZE) - 1);
  const page = Math.min(wanted, last);
  const from = page * PAGE_SIZE;
  const shown = items.slice(from, from + PAGE_SIZE);
  const turn = (name: string, to: number, icon: ReactNode): ReactNode => (
    <IconButton
      size="sm"
      label={`${name} page`}
      aria-disabled={to === page}
      className="aria-disabled:opacity-40"
      onClick={() => setPage(to)}
    >
      {icon}
    </IconButton>
  );
  return (
    <div>
      {last > 0 && (
        <nav
          aria-label={`Pages of ${label.toLowerCase()}`}
          className="sticky -top-5 z-10 -mt-2 flex items-center bg-surface py-2"
        >
          <span role="status" className="mr-auto text-xs text-ink-muted tabular-nums">
            {formatNumber(from + 1)}–{formatNumber(from + shown.length)} of{" "}
            {formatNumber(items.length)}
          </span>
          {turn("First", 0, <ChevronFirst />)}
          {turn("Previous", Math.max(0, page - 1), <ChevronLeft />)}
          {turn("Next", Math.min(last, page + 1), <ChevronRight />)}
          {turn("Last", last, <ChevronLast />)}
        </nav>
      )}
      <ol aria-label={label} start={from + 1} className="space-y-3">
        {children(shown)}
      </ol>
    </div>
  );
}
