import type { Problem } from "@/lib/core/errors";
import type { Limits } from "@/lib/core/limits";
import type { Link } from "@/lib/core/workflow/analyze";
import { WorkflowReader, located, type ReadFile } from "./read-files";
import type { FileProblem, WorkflowFile } from "./shapes";

/** All that can be checked without a project. If the files are `whole`, they may call no others. */
export function validateFiles(
  given: WorkflowFile[],
  limits: Limits,
  { whole }: { whole: boolean },
): FileProblem[] {
  const reader = new WorkflowReader(limits);
  for (const file of given) reader.read(file);
  const { files, faults } = reader;
  // A file that cannot be read may be the very one that a link names.
  const slugs = whole && files.length === given.length ? new Set(files.map((it) => it.slug)) : null;
  const problems = files.flatMap((file) =>
    located(file, [
      ...file.analysis.problems,
      ...file.analysis.links.flatMap((link) => linkProblem(link, file, slugs)),
    ]),
  );
  return [...faults, ...problems];
}

function linkProblem(link: Link, file: ReadFile, slugs: Set<string> | null): Problem[] {
  const { kind, runs, target, node_id, path } = link;
  if (kind !== "workflow") return [];
  if (runs && target === file.slug) {
    const message = "A workflow cannot call itself. Pick another.";
    return [{ code: "cycle", message, node_id, path }];
  }
  if (!slugs || slugs.has(target)) return [];
  const message = `None of these files has the slug "${target}".`;
  return [{ code: "unknown_workflow", message, node_id, path }];
}
