import { getImpact } from "@/lib/features/impact/impact";
import { impactQuerySchema, impactSchema } from "@/lib/features/impact/views";
import { route, type Route } from "../route";

export const impactRoutes: Route[] = [
  route("GET /workflows/{id}/impact", {
    id: "getImpact",
    summary: "Show what publishing, unpublishing or deleting would do",
    description:
      "Lists the published agents whose tools would change, the callers that would break, and advice on the description. It changes nothing and calls no model.",
    access: "builder",
    query: impactQuerySchema,
    reply: impactSchema,
    handle: ({ actor, id, query }) => getImpact(actor, id, query),
  }),
];
