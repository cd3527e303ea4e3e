import { structuredPatch, type StructuredPatchHunk } from "diff";

/** The search costs this times the number of lines. */
const MOST_EDITS = 500;

/** The hunks of a unified diff. Texts that have little in common are shown as replaced whole. */
export function difference(before: string, after: string): string {
  const options = { context: 3, maxEditLength: MOST_EDITS };
  const patch = structuredPatch("", "", before, after, "", "", options);
  const hunks = patch?.hunks ?? [replacement(before, after)];
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) =>
      [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`].concat(lines),
    )
    .join("\n");
}

function replacement(before: string, after: string): StructuredPatchHunk {
  const marked = (text: string, mark: string): string[] =>
    text
      .split("\n")
      .slice(0, -1)
      .map((line) => mark + line);
  const [removed, added] = [marked(before, "-"), marked(after, "+")];
  const counts = { oldLines: removed.length, newLines: added.length };
  return { oldStart: 1, newStart: 1, ...counts, lines: removed.concat(added) };
}
