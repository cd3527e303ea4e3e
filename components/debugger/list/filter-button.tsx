import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { CONTROL_STYLE } from "@/components/ui/control-style";

interface FilterButtonProps extends ComponentProps<"button"> {
  filter: string;
  chosen: string;
}

/** Looks like a `Select`, and opens a popover. */
export function FilterButton({ filter, chosen, ...props }: FilterButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={`${filter}: ${chosen}`}
      {...props}
      className={cn(
        CONTROL_STYLE,
        "flex h-8 w-auto max-w-72 min-w-32 items-center justify-between gap-2",
      )}
    >
      <span className="truncate">{chosen}</span>
      <ChevronDown aria-hidden className="size-3.5 text-ink-faint" />
    </button>
  );
}
