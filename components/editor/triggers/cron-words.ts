import cronstrue from "cronstrue";
import { cronFault } from "@/lib/core/workflow/cron";

export const CRON_PRESETS = [
  { value: "*/15 * * * *", label: "Every 15 minutes" },
  { value: "0 * * * *", label: "Every hour" },
  { value: "0 9 * * *", label: "Every day at 09:00" },
  { value: "0 9 * * 1-5", label: "Weekdays at 09:00" },
  { value: "0 9 * * 1", label: "Mondays at 09:00" },
  { value: "0 9 1 * *", label: "The 1st of the month at 09:00" },
];

/** Null for one that cannot be read. */
export function cronInWords(cron: string): string | null {
  if (cronFault(cron.trim())) return null;
  try {
    return cronstrue.toString(cron, { use24HourTimeFormat: true, logicalAndDayFields: false });
  } catch {
    return null;
  }
}
