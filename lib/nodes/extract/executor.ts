import { StepError, type Warning } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import type { JsonObject } from "@/lib/core/json";
import { exceededLimit } from "@/lib/core/limits";
import type { NodeExecutor } from "@/lib/core/node-context";
import { GAP_CODES, type Reading } from "@/lib/files/reading/reading";
import { readingOf, textOf } from "@/lib/files/stored/read";
import { filesOfRun } from "@/lib/files/stored/run-files";
import { settings } from "@/lib/platform/settings/settings";
import type { ExtractConfig } from "./definition";
import { contentOfTables, tooMuchContent, type Content } from "./tables";

const IMAGE =
  "No text was read: it is an image. Give it to an Agent as an attachment, whose model can look at it.";

export const executor: NodeExecutor<ExtractConfig> = {
  run: async ({ source, allow_partial }, { run, scope, record, observe }) => {
    const given = scope.read(source);
    record.input({ source: given });
    const { output, warnings } = await observe("extract", async () => {
      const [file] = await filesOfRun(run, [given]);
      return extract(file as FileValue, allow_partial);
    });
    for (const warning of warnings) record.warn(warning);
    return { output };
  },
};

async function extract(
  file: FileValue,
  allowsPart: boolean,
): Promise<{ output: JsonObject; warnings: Warning[] }> {
  const { name, media_type } = file;
  try {
    const reading = await readingOf(file);
    const gap = !allowsPart && reading.warnings.find(({ code }) => GAP_CODES.includes(code));
    if (gap)
      throw new StepError(gap.code, `${gap.message} Set allow_partial to go on with the rest.`);
    const output = { ...(await contentOf(file, reading)), name, media_type };
    // The engine would refuse it as well, but only after it had been checkpointed.
    if (exceededLimit(output, settings().limits)) throw tooMuchContent();
    return { output, warnings: reading.warnings };
  } catch (error) {
    throw error instanceof StepError
      ? new StepError(error.code, `${name}: ${error.message}`)
      : error;
  }
}

async function contentOf(file: FileValue, reading: Reading): Promise<Content> {
  switch (reading.kind) {
    case "unreadable":
      throw new StepError(reading.error.code, reading.error.message);
    case "image":
      throw new StepError("no_text", IMAGE);
    case "table":
      return contentOfTables(file, reading.datasets);
    case "document":
      if (reading.characters > settings().limits.payloadBytes) throw tooMuchContent();
      return { text: await textOf(file), tables: [] };
  }
}
