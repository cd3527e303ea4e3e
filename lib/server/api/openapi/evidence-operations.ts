import { evidenceSchema } from "@/lib/features/evidence/views";
import type { Operation } from "./operation";

export const evidenceOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/executions/{id}/steps/{step}/evidence",
    id: "getEvidence",
    summary: "Find the sources of the numbers, dates and ids in an agent's answer",
    access: "builder",
    reply: evidenceSchema,
  },
];
