import type { Operation } from "./operation";

export const triggerOperations: Operation[] = [];
