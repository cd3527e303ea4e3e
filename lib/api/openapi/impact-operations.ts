import type { Operation } from "./operation";

export const impactOperations: Operation[] = [];
