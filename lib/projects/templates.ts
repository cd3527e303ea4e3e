import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { readDocument } from "@/lib/core/workflow/read-document";
import { packageRoot } from "@/lib/platform/settings/package-root";
import type { TemplateView } from "./views";

const byPlace = new Intl.Collator("en", { numeric: true }).compare;

/** Each file is named `<place>-<id>.yaml`, and opens with two comments: a title and a summary. */
export async function listTemplates(): Promise<TemplateView[]> {
  const folder = path.join(packageRoot(), "examples", "templates");
  const names = (await readdir(folder)).filter((name) => name.endsWith(".yaml")).sort(byPlace);
  return Promise.all(
    names.map(async (name) => {
      const text = await readFile(path.join(folder, name), "utf8");
      const [title = "", summary = ""] = text.split("\n", 2).map((line) => line.slice(1).trim());
      const id = name.replace(/^\d+-|\.yaml$/g, "");
      return { id, title, summary, document: readDocument(text, DEFAULT_LIMITS) };
    }),
  );
}
