"use client";

import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { CONTROL_STYLE } from "./control-style";
import { useFieldControl } from "./field";

/** Grows with its text, between a `min-h-*` and a `max-h-*`. */
export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return (
    <textarea
      {...useFieldControl()}
      className={cn(CONTROL_STYLE, "field-sizing-content max-h-96 min-h-18 py-1.5", className)}
      {...props}
    />
  );
}
