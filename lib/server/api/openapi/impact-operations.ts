import { impactQuerySchema, impactSchema } from "@/lib/features/impact/views";
import type { Operation } from "./operation";

export const impactOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/workflows/{id}/impact",
    id: "getImpact",
    summary: "Show what publishing, unpublishing or deleting would do",
    description:
      "Lists the published agents whose tools would change, the callers that would break, and advice on the description. It changes nothing and calls no model.",
    access: "builder",
    query: impactQuerySchema,
    reply: impactSchema,
  },
];
