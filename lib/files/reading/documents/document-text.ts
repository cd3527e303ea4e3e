import type { Warning } from "@/lib/core/errors";

export interface DocumentText {
  text: string;
  /** Null for a format that has no fixed pages. */
  pages: number | null;
  warnings: Warning[];
}
