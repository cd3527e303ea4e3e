"use client";

import type { CSSProperties, ReactNode } from "react";
import { Toaster as Sonner } from "sonner";

export { toast } from "sonner";

const COLOURS = {
  "--normal-bg": "var(--color-raised)",
  "--normal-border": "var(--color-line-strong)",
  "--normal-text": "var(--color-ink)",
  fontFamily: "inherit",
} as CSSProperties;

export function Toaster(): ReactNode {
  return (
    <Sonner
      position="bottom-center"
      style={COLOURS}
      toastOptions={{
        classNames: {
          toast: "py-3! shadow-overlay!",
          description: "text-ink-muted!",
          success: "**:data-icon:text-success",
          error: "**:data-icon:text-danger",
        },
      }}
    />
  );
}
