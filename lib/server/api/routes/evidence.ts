import { getEvidence } from "@/lib/features/evidence/read";
import { evidenceSchema } from "@/lib/features/evidence/views";
import { route, type Route } from "../route";

export const evidenceRoutes: Route[] = [
  route("GET /executions/{id}/steps/{step}/evidence", {
    id: "getEvidence",
    summary: "Find the sources of the numbers, dates and ids in an agent's answer",
    access: "builder",
    reply: evidenceSchema,
    handle: ({ actor, id, step }) => getEvidence(actor, id, step),
  }),
];
