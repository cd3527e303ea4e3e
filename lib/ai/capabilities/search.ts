import { z } from "zod";
import { MINUTE_MS } from "@/lib/core/deadline";
import { closedObject, parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { loadOffer } from "./candidates";
import { ANY_AGENT, CAPABILITY_CAP, discover } from "./discovery";
import { rankRoster } from "./ranking";
import { rosterOf } from "./selection";
import type { CapabilityMatches } from "./views";

export const capabilitySearchSchema = closedObject({
  query: z.string().trim().min(1),
  limit: z.int().min(1).max(10_000).default(CAPABILITY_CAP),
  among: z
    .array(z.string())
    .optional()
    .describe("Slugs. Without it, all that a Super Agent with default settings could call."),
});

/** The ranking that a run would make. It waits longer for embeddings than a run does. */
export async function searchCapabilities(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<CapabilityMatches> {
  await authorizeProject(actor, projectId, "builder");
  const { query, limit, among } = parseRequest(capabilitySearchSchema, body);
  const offer = await loadOffer(projectId);
  const roster = rosterOf(projectId, offer);
  const eligible = discover(offer.candidates, ANY_AGENT).filter(({ reason }) => reason === null);
  const slugs = new Set(among ?? eligible.map(({ candidate }) => candidate.slug));
  const allowed = Uint8Array.from(roster.entries, (it) =>
    Number(!!it.callable && slugs.has(it.slug)),
  );
  const { order, scores, warning } = await rankRoster(
    roster,
    allowed,
    { request: query },
    2 * MINUTE_MS,
  );
  const data = order.slice(0, limit).map((position) => ({
    slug: roster.entries[position]?.slug ?? "",
    score: Number(scores[position]?.toFixed(4)),
  }));
  return { data, warnings: warning ? [warning] : [] };
}
