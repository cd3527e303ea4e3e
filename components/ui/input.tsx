"use client";

import { Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { CONTROL_STYLE } from "./control-style";
import { Field, type FieldProps, useFieldControl } from "./field";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <input {...useFieldControl()} className={cn(CONTROL_STYLE, "h-8", className)} {...props} />
  );
}

/** For names, paths and expressions, which the browser must neither complete nor correct. */
export function CodeInput(props: ComponentProps<"input">): ReactNode {
  return <Input autoComplete="off" spellCheck={false} className="font-mono text-xs" {...props} />;
}

interface InputFieldProps
  extends
    Omit<ComponentProps<"input">, "onChange">,
    Pick<FieldProps, "label" | "hint" | "error" | "action"> {
  onValueChange?: (value: string) => void;
}

/** A line of text with its label. `className` is the field's, and `required` only marks it. */
export function InputField(props: InputFieldProps): ReactNode {
  const { label, hint, error, action, required, className, onValueChange, ...input } = props;
  return (
    <Field {...{ label, hint, error, action, required, className }}>
      <Input
        autoComplete="off"
        onChange={(event) => onValueChange?.(event.target.value)}
        {...input}
      />
    </Field>
  );
}

interface SearchInputProps extends ComponentProps<"input"> {
  /** Its accessible name and its placeholder. */
  label: string;
}

export function SearchInput({ label, className, ...props }: SearchInputProps): ReactNode {
  return (
    <div className={cn("relative", className)}>
      <Search
        aria-hidden
        className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-ink-faint"
      />
      <Input type="search" aria-label={label} placeholder={label} className="pl-8" {...props} />
    </div>
  );
}
