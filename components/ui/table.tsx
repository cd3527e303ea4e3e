import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/** Give it plain `thead` and `tbody` children, and put it in a `card` for a frame. */
export function Table({ className, ...props }: ComponentProps<"table">): ReactNode {
  return <table className={cn("w-full border-collapse text-left", className)} {...props} />;
}

export function HeaderCell({ className, ...props }: ComponentProps<"th">): ReactNode {
  return (
    <th
      scope="col"
      className={cn(
        "h-9 border-b px-3 text-xs font-medium whitespace-nowrap text-ink-faint first:pl-4 last:pr-4",
        className,
      )}
      {...props}
    />
  );
}

export function Row({ className, ...props }: ComponentProps<"tr">): ReactNode {
  return (
    <tr className={cn("relative border-b last:border-b-0 hover:bg-subtle", className)} {...props} />
  );
}

export function Cell({ className, ...props }: ComponentProps<"td">): ReactNode {
  return <td className={cn("px-3 py-2.5 first:pl-4 last:pr-4", className)} {...props} />;
}

/** For the link that a click anywhere on its row follows. Other controls there need `relative`. */
export const ROW_LINK_STYLE = "rounded-xs font-medium after:absolute after:inset-0";
