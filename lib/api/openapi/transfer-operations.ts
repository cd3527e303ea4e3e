import type { Operation } from "./operation";

export const transferOperations: Operation[] = [];
