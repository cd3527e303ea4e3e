import type { Pool } from "pg";
import { processWide } from "@/lib/core/process-wide";
import type { Prisma, PrismaClient } from "./generated/client";

export interface Database {
  url: string;
  prisma: PrismaClient;
  /** The pool under `prisma`, for the few statements that every run repeats. */
  pool: Pool;
  /** How many more connections the engine may open for its checkpoints. */
  checkpointConnections: number;
}

export type Transaction = Prisma.TransactionClient;

export const { get: database, set: setDatabase } = processWide<Database>("database");

export function prisma(): PrismaClient {
  return database().prisma;
}

export function isDuplicate(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "P2002";
}
