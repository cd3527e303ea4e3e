import { StartError } from "@/lib/core/errors";
import { problemLine } from "@/lib/features/transfer/file-problem";
import type { ImportReport, ImportRequest } from "@/lib/features/transfer/shapes";
import { tally } from "@/lib/features/transfer/wording";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { connect } from "../client";
import { findProject } from "../find";
import { printable } from "../printable";
import { readPaths } from "../read-paths";
import type { ServerOptions } from "../server-options";

export interface ImportOptions extends ServerOptions {
  dryRun?: boolean;
  publish?: boolean;
  force?: boolean;
  note?: string;
  allowProblems?: boolean;
  json?: boolean;
}

export async function importFiles(paths: string[], options: ImportOptions): Promise<void> {
  const { files, faults } = await readPaths(paths, readSettings().limits);
  if (faults.length > 0) {
    throw new StartError(
      printable([...faults.map(problemLine), "Nothing was imported."].join("\n")),
    );
  }
  const { dryRun, publish, force, note, allowProblems } = options;
  const request: ImportRequest = {
    files,
    dry_run: dryRun,
    publish,
    force,
    note,
    allow_problems: allowProblems,
  };
  const client = await connect(options);
  try {
    const projectId = await findProject(client, options.project);
    const report = await client.call<ImportReport>(
      "POST",
      `/projects/${projectId}/import`,
      request,
    );
    console.log(options.json ? JSON.stringify(report, null, 2) : printable(describe(report)));
  } finally {
    await client.close();
  }
}

function describe({
  dry_run,
  workflows,
  missing,
  problems,
  impact,
  warnings,
}: ImportReport): string {
  const changes = workflows.flatMap(({ change, slug, published, diff }) => [
    `${change.padEnd(9)} ${slug}${published ? " (published)" : ""}`,
    ...(dry_run && diff ? [diff] : []),
  ]);
  const needs = missing.map(
    ({ kind, name, used_by }) => `Missing ${kind} "${name}", used by ${used_by.join(", ")}`,
  );
  const ending = dry_run ? "A dry run, which changed nothing" : "Imported";
  return [
    ...changes,
    ...problems.map(problemLine),
    ...needs,
    ...(impact?.breaks ?? []).map(
      ({ workflow_name, node_id, message }) =>
        `Publishing breaks "${workflow_name}" at ${node_id}: ${message}`,
    ),
    ...warnings.map(({ message }) => message),
    `${ending}: ${tally(workflows)}.`,
  ].join("\n");
}
