import type { Operation } from "./operation";

export const protocolOperations: Operation[] = [];
