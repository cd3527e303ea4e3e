import { readFileSync } from "node:fs";
import { parse } from "dotenv";
import { decodeText } from "@/lib/core/decode-text";
import { messageOf, StartError } from "@/lib/core/errors";
import type { Environment } from "./variables";

/** The variables of a `.env` file, under the real ones: even an empty real one wins. */
export function readEnvironment(file = ".env", real: Environment = process.env): Environment {
  try {
    return { ...parse(decodeText(readFileSync(file))), ...real };
  } catch (error) {
    // A folder named .env is a Python environment.
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "EISDIR") return { ...real };
    throw new StartError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}
