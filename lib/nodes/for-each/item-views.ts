// The items of a For Each step, as the API and the pages show them. Browser-safe.
import type { Page } from "@/lib/core/page";
import type { RunStatus } from "@/lib/core/run";

export const ITEM_FILTERS = ["all", "failed", "unfinished"] as const;

export type ItemFilter = (typeof ITEM_FILTERS)[number];

/** An entry of the step's `errors`. */
export type ItemError = { index: number; code: string; message: string };

export interface ItemView {
  index: number;
  /** `refused`: its input was not valid, so it has no run. */
  status: RunStatus | "refused";
  execution_id: string | null;
  /** The start of each, as JSON text. */
  input_preview: string | null;
  output_preview: string | null;
  error: { code: string; message: string; node_id?: string | null } | null;
  started_at: string | null;
  finished_at: string | null;
}

export interface ItemPage extends Page<ItemView> {
  /** The length of the list. Items that were never started are in no page. */
  total: number;
  counts: Record<ItemFilter, number>;
}
