import { randomUUID } from "node:crypto";
import { prisma } from "@/lib/platform/db/client";

/** Stores a gap of one report for a run, and gives the gap's id. */
export async function storeGap(projectId: string, executionId: string): Promise<string> {
  const [id, gapId] = [randomUUID(), randomUUID()];
  const place = { projectId, executionId, rootId: executionId, stepId: "step", nodeId: "agent" };
  const words = { need: "harpsichord", question: "Where does the harpsichord go?" };
  await prisma().gapReport.create({ data: { id, gapId, ...place, ...words } });
  return gapId;
}
