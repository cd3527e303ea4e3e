import type { Warning } from "@/lib/core/errors";

/** Every process that searches a project holds its index in memory. */
export const MOST_PASSAGES = 200_000;
export const MOST_PASSAGES_OF_A_DOCUMENT = 20_000;
export const LONGEST_QUERY = 2000;
export const MOST_HITS = 100;

export const PROJECT_FULL: Warning = {
  code: "limit_exceeded",
  message: `A project's collections hold at most ${MOST_PASSAGES.toLocaleString("en")} passages, and there is no room for this document. Delete some, or use another project.`,
};
