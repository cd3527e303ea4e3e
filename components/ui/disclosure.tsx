"use client";

import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

interface DisclosureProps extends ComponentProps<typeof Collapsible.Root> {
  label: ReactNode;
}

/** Something folded away, such as advanced fields. Its content is mounted only while open. */
export function Disclosure({ label, children, ...props }: DisclosureProps): ReactNode {
  return (
    <Collapsible.Root {...props}>
      <Collapsible.Trigger className="group flex h-6 items-center gap-1 rounded-sm font-medium text-ink-muted hover:text-ink">
        <ChevronRight
          aria-hidden
          className="size-3.5 transition-transform group-aria-expanded:rotate-90"
        />
        {label}
      </Collapsible.Trigger>
      <Collapsible.Content>
        <div className="pt-3">{children}</div>
      </Collapsible.Content>
    </Collapsible.Root>
  );
}
