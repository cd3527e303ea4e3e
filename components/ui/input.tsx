"use client";

import { Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { CONTROL_STYLE } from "./control-style";
import { useFieldControl } from "./field";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <input {...useFieldControl()} className={cn(CONTROL_STYLE, "h-8", className)} {...props} />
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
