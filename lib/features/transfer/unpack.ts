import { unzipSync } from "fflate";
import { decodeExactly } from "@/lib/core/decode-text";
import { RequestError } from "@/lib/core/errors";
import { overLimit, type Limits } from "@/lib/core/limits";
import { unreadable } from "./file-problem";
import { MAX_FILES, type FileProblem, type WorkflowFile } from "./shapes";

export interface GivenFile {
  name: string;
  bytes: Uint8Array;
}

/** Whether something found in a folder or a zip is to be left alone, with all below it. */
export function isIgnored(name: string): boolean {
  return /^\.|^(node_modules|__MACOSX)$|\.schema\.json$/.test(name);
}

export function isDocumentName(name: string): boolean {
  return /\.(json|ya?ml)$/i.test(name);
}

/** Turns files and zips of them into texts. Runs in the browser too. */
export function unpack(
  given: GivenFile[],
  limits: Limits,
): { files: WorkflowFile[]; faults: FileProblem[] } {
  const files: WorkflowFile[] = [];
  const faults: FileProblem[] = [];
  const room = { bytes: limits.payloadBytes, files: MAX_FILES };

  function add(file: GivenFile, mayBeZip: boolean): void {
    try {
      if (mayBeZip && isZip(file)) for (const it of unzip(file, room, limits)) add(it, false);
      else files.push({ name: file.name, text: decodeExactly(file.bytes) });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      faults.push(unreadable(file.name, error));
    }
  }

  for (const file of given) add(file, true);
  return { files, faults };
}

function isZip({ name, bytes }: GivenFile): boolean {
  return /\.zip$/i.test(name) || [0x50, 0x4b, 3, 4].every((byte, at) => bytes[at] === byte);
}

/** An entry is inflated into a buffer of its declared size, so what is declared bounds the memory. */
function unzip(
  zip: GivenFile,
  room: { bytes: number; files: number },
  limits: Limits,
): GivenFile[] {
  try {
    const entries = unzipSync(zip.bytes, {
      filter: ({ name, size, originalSize }) => {
        const parts = name.split(/[\\/]/).filter((part) => part !== ".");
        if (!isDocumentName(name) || parts.some(isIgnored)) return false;
        room.bytes -= Math.max(size, originalSize);
        room.files -= 1;
        if (room.bytes < 0) throw overLimit("What this zip holds", limits, "payloadBytes");
        if (room.files < 0) {
          const message = `This zip holds more than ${MAX_FILES} workflow files.`;
          throw new RequestError(413, "limit_exceeded", message);
        }
        return true;
      },
    });
    return Object.entries(entries).map(([name, bytes]) => ({ name: `${zip.name}/${name}`, bytes }));
  } catch (error) {
    if (error instanceof RequestError) throw error;
    throw new RequestError(400, "malformed_zip", "This zip is damaged, or has a password.");
  }
}
