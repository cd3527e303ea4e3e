"use client";

import { Check } from "lucide-react";
import { Checkbox as Primitive } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";

interface CheckboxProps extends Omit<ComponentProps<typeof Primitive.Root>, "onCheckedChange"> {
  onCheckedChange?: (checked: boolean) => void;
}

export function Checkbox({ className, onCheckedChange, ...props }: CheckboxProps): ReactNode {
  return (
    <Primitive.Root
      {...useFieldControl()}
      onCheckedChange={(checked) => onCheckedChange?.(checked === true)}
      className={cn(
        "flex size-4 shrink-0 items-center justify-center rounded-sm border border-ink-faint bg-surface text-white disabled:opacity-50 aria-checked:border-accent aria-checked:bg-accent",
        className,
      )}
      {...props}
    >
      <Primitive.Indicator>
        <Check aria-hidden strokeWidth={3} className="size-3" />
      </Primitive.Indicator>
    </Primitive.Root>
  );
}
