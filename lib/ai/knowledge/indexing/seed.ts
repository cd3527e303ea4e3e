import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import type { Transaction } from "@/lib/platform/db/client";
import { writeDocument } from "../store/put-document";
import { storePassages } from "./store-passages";

/** Makes a collection of the product's own few Markdown files, which is ready when the transaction commits. */
export async function seedCollection(
  transaction: Transaction,
  data: { projectId: string; name: string; description: string },
  folder: string,
): Promise<void> {
  const { cutDocument } = await import("../cutting/cut-document");
  const collection = await transaction.collection.create({ data: { ...data, revision: 1 } });
  for (const name of await readdir(folder)) {
    const file = { path: name, bytes: await readFile(path.join(folder, name)) };
    const { document } = await writeDocument(transaction, collection, {
      ...file,
      declaredType: "",
    });
    const read = await cutDocument({ ...file, format: "text", limits: DEFAULT_LIMITS });
    await storePassages(transaction, collection, document, read);
  }
}
