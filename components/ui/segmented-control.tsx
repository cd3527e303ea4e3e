"use client";

import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface SegmentedControlProps<Value extends string> {
  /** Its accessible name. */
  label: string;
  value: Value;
  onValueChange: (value: Value) => void;
  options: readonly { value: Value; label: ReactNode; disabled?: boolean }[];
  className?: string;
}

export function SegmentedControl<Value extends string>(
  props: SegmentedControlProps<Value>,
): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={props.label}
      value={props.value}
      onValueChange={(value) => props.onValueChange(value as Value)}
      className={cn("inline-flex h-7 w-fit shrink-0 rounded-md bg-muted p-0.5", props.className)}
    >
      {props.options.map(({ value, label, disabled }) => (
        <RadioGroup.Item
          key={value}
          value={value}
          disabled={disabled}
          className="flex flex-1 items-center justify-center gap-1.5 rounded-sm px-2.5 text-xs font-medium whitespace-nowrap text-ink-muted hover:text-ink disabled:opacity-50 aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-card [&_svg]:size-3.5"
        >
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
