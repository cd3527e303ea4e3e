import type { Operation } from "./operation";

export const teamOperations: Operation[] = [];
