import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { link, readFile, rename, rm, writeFile } from "node:fs/promises";

/** Writes a file that only its owner can read. A reader never sees half of it. */
export async function writePrivateFile(file: string, text: string): Promise<void> {
  await rename(await stage(file, text), file);
}

/** The random text in a private file, made on first use. Processes that race get the same text. */
export async function keptRandomText(file: string): Promise<string> {
  if (!existsSync(file)) {
    const staged = await stage(file, `${randomBytes(32).toString("hex")}\n`);
    try {
      // Unlike a rename, a link never replaces the file of a process that was quicker.
      await link(staged, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      await rm(staged);
    }
  }
  return (await readFile(file, "utf8")).trim();
}

async function stage(file: string, text: string): Promise<string> {
  const staged = `${file}.${randomBytes(6).toString("hex")}`;
  await writeFile(staged, text, { mode: 0o600, flag: "wx", flush: true });
  return staged;
}
