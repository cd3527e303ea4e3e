import type { Operation } from "./operation";

export const evidenceOperations: Operation[] = [];
