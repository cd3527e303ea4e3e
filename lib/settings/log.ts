import type { Logger } from "pino";
import { processWide } from "@/lib/contract/process-wide";

export const { get: log, set: setLog } = processWide<Logger>("log");
