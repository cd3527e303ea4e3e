"use client";

import type { ReactNode } from "react";
import { cn } from "./cn";
import { saveFile } from "./download-button";

/** Laying out more than this holds the page up. */
const MOST_SHOWN = 100_000;

interface MoreTextProps {
  text: string;
  /** How many of its characters are on show. */
  shown: number;
  onShow: (length: number) => void;
  className?: string;
}

/** The ways to the rest of a text of which only the start is shown. */
export function MoreText({ text, shown, onShow, className }: MoreTextProps): ReactNode {
  const left = text.length - shown;
  if (left <= 0) return null;
  return (
    <span className={cn("inline-flex flex-wrap gap-x-4 font-sans text-xs", className)}>
      {shown < MOST_SHOWN && (
        <button
          type="button"
          onClick={() => onShow(Math.min(shown * 8, MOST_SHOWN))}
          className="min-h-6 link"
        >
          Show more ({left.toLocaleString("en")} characters left)
        </button>
      )}
      {text.length > MOST_SHOWN && (
        <button type="button" onClick={() => saveFile("text.txt", text)} className="min-h-6 link">
          Download the whole text
        </button>
      )}
    </span>
  );
}
