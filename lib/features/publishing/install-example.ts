import { randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { seedCollection } from "@/lib/ai/knowledge/indexing/seed";
import type { JsonObject } from "@/lib/core/json";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { analyze } from "@/lib/core/workflow/analyze";
import { readDocument } from "@/lib/core/workflow/read-document";
import { definitions } from "@/lib/nodes/definitions";
import { instanceActor } from "@/lib/platform/access/actor";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import { packageRoot } from "@/lib/platform/settings/package-root";
import { settings } from "@/lib/platform/settings/settings";
import { EXAMPLE_FACT } from "@/lib/projects/example";
import { insertWorkflow } from "@/lib/projects/workflows";
import { freezeDraft } from "./publishing";

const HANDBOOK = {
  name: "Handbook",
  description: "The company's rules on leave, working from home and security.",
};

/** Makes the Help desk project at the first start, and never again, even if it is deleted. */
export async function installExample(): Promise<void> {
  if (await prisma().instanceFact.count({ where: { key: EXAMPLE_FACT } })) return;
  const folder = path.join(packageRoot(), "examples", "help-desk");
  const published = await readDocuments(folder);
  const drafts = await readDocuments(path.join(folder, "drafts"));

  const install = async (transaction: Transaction): Promise<void> => {
    const projectId = randomUUID();
    // Of two processes that start together, the second waits here and then inserts nothing.
    const fact = { key: EXAMPLE_FACT, value: projectId };
    const { count } = await transaction.instanceFact.createMany({
      data: fact,
      skipDuplicates: true,
    });
    if (count === 0) return;
    await transaction.project.create({
      data: { id: projectId, name: "Help desk", revision: published.length },
    });
    if (!settings().openai) {
      const planner = { name: "Offline planner", isDefault: true, options: { api: "offline" } };
      await transaction.connection.create({ data: { projectId, ...planner } });
    }
    await seedCollection(transaction, { projectId, ...HANDBOOK }, path.join(folder, "handbook"));
    for (const [index, document] of [...published, ...drafts].entries()) {
      const row = await insertWorkflow(
        transaction,
        projectId,
        document,
        analyze(document, definitions),
      );
      if (index >= published.length) continue;
      await freezeDraft(transaction, row, {
        actor: instanceActor("Switchboard"),
        note: "Example",
        projectRevision: index + 1,
      });
    }
  };
  await prisma().$transaction(install, { maxWait: 30_000, timeout: 60_000 });
}

async function readDocuments(folder: string): Promise<JsonObject[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(".yaml")).sort();
  const texts = await Promise.all(names.map((name) => readFile(path.join(folder, name), "utf8")));
  return texts.map((text) => readDocument(text, DEFAULT_LIMITS));
}
