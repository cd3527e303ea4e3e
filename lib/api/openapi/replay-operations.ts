import type { Operation } from "./operation";

export const replayOperations: Operation[] = [];
