"use client";

import { Tabs as Primitive } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

export const Tabs = Primitive.Root;

export function TabList({ className, ...props }: ComponentProps<typeof Primitive.List>): ReactNode {
  return (
    <Primitive.List
      className={cn(
        "flex shrink-0 gap-4 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]",
        className,
      )}
      {...props}
    />
  );
}

interface TabProps extends ComponentProps<typeof Primitive.Trigger> {
  count?: number;
}

export function Tab({ count, className, children, ...props }: TabProps): ReactNode {
  return (
    <Primitive.Trigger
      className={cn(
        "relative flex h-9 items-center gap-1.5 border-y-2 border-transparent font-medium whitespace-nowrap text-ink-muted outline-none hover:text-ink aria-selected:border-b-accent aria-selected:text-ink [&_svg]:size-3.5",
        // The tab is as wide as its label, so the focus ring is drawn on a wider box.
        "before:absolute before:-inset-x-1.5 before:inset-y-0.5 before:rounded-md before:border-accent-ink focus-visible:before:border-2",
        className,
      )}
      {...props}
    >
      {children}
      {count !== undefined && (
        <span className="rounded-full bg-muted px-1.5 text-2xs text-ink-muted tabular-nums">
          {count}
        </span>
      )}
    </Primitive.Trigger>
  );
}

export function TabPanel({
  className,
  ...props
}: ComponentProps<typeof Primitive.Content>): ReactNode {
  return <Primitive.Content className={cn("-outline-offset-2", className)} {...props} />;
}
