import type { Operation } from "./operation";

export const testOperations: Operation[] = [];
