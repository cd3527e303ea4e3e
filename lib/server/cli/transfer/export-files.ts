import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Export, FileFormat } from "@/lib/features/transfer/shapes";
import { counted } from "@/lib/features/transfer/wording";
import { connect, type Client } from "../client";
import { findProject, findWorkflow } from "../find";
import { printable } from "../printable";
import { refuseFileError } from "../read-paths";
import type { ServerOptions } from "../server-options";

export interface ExportOptions extends ServerOptions {
  out: string;
  format: FileFormat;
  published?: boolean;
}

/** The paths go to stdout. Other files of the folder are left alone. */
export async function exportFiles(key: string | undefined, options: ExportOptions): Promise<void> {
  const client = await connect(options);
  const { files, warnings } = await fetchFiles(client, key, options).finally(() => client.close());
  await mkdir(options.out, { recursive: true }).catch(refuseFileError);
  for (const { name, text } of files) {
    // Whatever a server calls a file, it stays in the folder.
    const target = path.join(options.out, path.basename(name));
    await writeFile(target, text).catch(refuseFileError);
    console.log(printable(target));
  }
  for (const { message } of warnings) console.error(printable(`Warning: ${message}`));
  console.error(`Exported ${counted(files.length, "workflow")}.`);
}

async function fetchFiles(
  client: Client,
  key: string | undefined,
  { project, format, published }: ExportOptions,
): Promise<Export> {
  const workflow = key === undefined ? null : await findWorkflow(client, key, project);
  const projectId = workflow?.project_id ?? (await findProject(client, project));
  const query = new URLSearchParams({ format, source: published ? "published" : "draft" });
  if (workflow) query.set("workflow", workflow.id);
  return client.call<Export>("GET", `/projects/${projectId}/export?${query}`);
}
