import { MINUTE_MS } from "@/lib/core/deadline";
import { StepError } from "@/lib/core/errors";
import { asText, type Json } from "@/lib/core/json";
import { MEGABYTE, pastLimit } from "@/lib/core/limits";
import type { NodeExecutor } from "@/lib/core/node-context";
import { extensionOf, mediaTypeOf } from "@/lib/files/formats/media-type";
import { storeRunFile } from "@/lib/files/stored/run-files";
import { derivedId } from "@/lib/platform/ids";
import { offload } from "@/lib/platform/offload/offload";
import { settings } from "@/lib/platform/settings/settings";
import type { FileFormat, MakeFileConfig } from "./definition";
import { csvOf, tableOf } from "./table";

const WORKBOOK_BOUNDS = { timeoutMs: 2 * MINUTE_MS, memoryBytes: 1536 * MEGABYTE };

export const executor: NodeExecutor<MakeFileConfig> = {
  run: ({ columns, ...config }, context) => {
    const { run, scope, signal } = context;
    const content = scope.value(config.content);
    const given = scope.text(config.file_name).trim();
    const format = config.format ?? formatFor(given, content);
    const rows = Array.isArray(content) ? { rows: content.length } : null;
    context.record.input({ file_name: given, format, ...rows });

    // As a call, so that a replay gets the same file, and with it the results of what sent that on.
    const fingerprint = ["make_file", given, format, columns ?? null, content];
    const call = { name: "file", fingerprint, writes: false, action: "make a file" };
    return context.call(call, async ({ idempotencyKey }) => {
      const bytes = await bytesOf(format, content, columns, signal);
      const { limits } = settings();
      if (bytes.length > limits.fileBytes)
        throw new StepError("file_too_large", `The file ${pastLimit(limits, "fileBytes")}`);
      const isTable = format === "csv" || format === "xlsx";
      const name =
        isTable && !given.toLowerCase().endsWith(`.${format}`) ? `${given}.${format}` : given;
      const mediaType = mediaTypeOf(name, null, bytes);
      const whole = /\.\w+$/.test(name) ? name : name + extensionOf(mediaType);
      const file = { id: derivedId(idempotencyKey, "file"), name: whole, mediaType };
      return { file: await storeRunFile(run, file, bytes as Uint8Array<ArrayBuffer>) };
    });
  },
};

function formatFor(name: string, content: Json): FileFormat {
  if (/\.xlsx$/i.test(name)) return "xlsx";
  return /\.csv$/i.test(name) && typeof content !== "string" ? "csv" : "text";
}

async function bytesOf(
  format: FileFormat,
  content: Json,
  columns: string[] | undefined,
  signal: AbortSignal,
): Promise<Uint8Array> {
  if (format === "text") return Buffer.from(asText(content));
  if (format === "base64") return decode(content);
  const table = tableOf(content, columns);
  if (format === "csv") return Buffer.from(csvOf(table));
  return offload("writeWorkbook", table, { ...WORKBOOK_BOUNDS, signal });
}

/** Node skips what is not base64, which would make a damaged file without a word. */
function decode(content: Json): Uint8Array {
  const text = typeof content === "string" ? content.replace(/^data:[^,]*;base64,|\s/g, "") : "?";
  const digits = text.replace(/={1,2}$/, "");
  if (!/[^\w+/-]/.test(digits) && digits.length % 4 !== 1) return Buffer.from(digits, "base64");
  throw new StepError("invalid_input", "The content is not base64.");
}
