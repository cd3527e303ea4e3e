"use client";

import { Tooltip as Primitive } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

interface TooltipProps {
  content: ReactNode;
  side?: "top" | "right" | "bottom" | "left";
  children: ReactElement;
}

export function Tooltip({ content, side = "bottom", children }: TooltipProps): ReactNode {
  return (
    <Primitive.Root>
      <Primitive.Trigger asChild>{children}</Primitive.Trigger>
      <Primitive.Portal>
        {/* A portal lies outside every landmark of the page. */}
        <section aria-label="Hint">
          <Primitive.Content
            side={side}
            sideOffset={6}
            collisionPadding={8}
            className="floating flex max-w-72 items-center gap-2 rounded-md px-2 py-1 text-xs"
          >
            {content}
          </Primitive.Content>
        </section>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
