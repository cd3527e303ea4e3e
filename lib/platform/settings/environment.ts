import { readFileSync } from "node:fs";
import { parse } from "dotenv";
import { messageOf, StartError } from "@/lib/core/errors";
import type { Environment } from "./variables";

/** The variables of a `.env` file, under the real ones: even an empty real one wins. */
export function readEnvironment(file = ".env", real: Environment = process.env): Environment {
  try {
    return { ...parse(decode(readFileSync(file))), ...real };
  } catch (error) {
    // A folder named .env is a Python environment.
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "EISDIR") return { ...real };
    throw new StartError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}

/** PowerShell's `>` writes UTF-16. The decoder drops a byte order mark. */
function decode(bytes: Buffer): string {
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  return new TextDecoder(isUtf16 ? "utf-16le" : "utf-8").decode(bytes);
}
