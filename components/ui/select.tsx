"use client";

import { Check, ChevronDown } from "lucide-react";
import { Select as Primitive } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { CONTROL_STYLE } from "./control-style";
import { useFieldControl } from "./field";

export interface SelectOption<Value extends string = string> {
  /** May be empty, for a choice such as "Any". */
  value: Value;
  label: ReactNode;
  description?: ReactNode;
  disabled?: boolean;
}

interface SelectProps<Value extends string> extends Omit<ComponentProps<"button">, "value"> {
  value: Value | undefined;
  onValueChange: (value: Value) => void;
  options: readonly SelectOption<Value>[];
  placeholder?: string;
}

// Radix keeps the empty string for "nothing chosen", so every value travels behind a prefix.
const PREFIX = "=";

export function Select<Value extends string>({
  value,
  onValueChange,
  options,
  placeholder = "Choose…",
  disabled,
  className,
  ...props
}: SelectProps<Value>): ReactNode {
  const chosen = options.find((option) => option.value === value);
  return (
    <Primitive.Root
      value={chosen ? PREFIX + chosen.value : ""}
      onValueChange={(next) => next && onValueChange(next.slice(PREFIX.length) as Value)}
      disabled={disabled}
    >
      <Primitive.Trigger
        {...useFieldControl()}
        className={cn(
          CONTROL_STYLE,
          "flex h-8 items-center justify-between gap-2 text-left data-placeholder:text-ink-faint",
          className,
        )}
        {...props}
      >
        <span className="truncate">
          <Primitive.Value placeholder={placeholder}>{chosen?.label}</Primitive.Value>
        </span>
        <ChevronDown aria-hidden className="size-3.5 text-ink-faint" />
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          position="popper"
          sideOffset={4}
          className="floating max-h-[min(22rem,var(--radix-select-content-available-height))] max-w-md min-w-(--radix-select-trigger-width)"
        >
          <Primitive.Viewport className="p-1">
            {options.map((option) => (
              <Option key={option.value} option={option} />
            ))}
          </Primitive.Viewport>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

function Option({ option }: { option: SelectOption }): ReactNode {
  return (
    <Primitive.Item
      value={PREFIX + option.value}
      disabled={option.disabled}
      className="relative cursor-default rounded-md py-1.5 pr-8 pl-2 outline-none select-none data-disabled:opacity-50 data-highlighted:bg-muted"
    >
      <Primitive.ItemText>{option.label}</Primitive.ItemText>
      {option.description && <p className="text-xs text-ink-faint">{option.description}</p>}
      <Primitive.ItemIndicator className="absolute top-2.25 right-2">
        <Check aria-hidden className="size-3.5" />
      </Primitive.ItemIndicator>
    </Primitive.Item>
  );
}
