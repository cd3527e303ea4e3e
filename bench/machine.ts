import { availableParallelism, cpus } from "node:os";

export const MACHINE = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
