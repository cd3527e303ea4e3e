import { CronPattern } from "croner";
import cronstrue from "cronstrue";
import { cronFault, patternOf } from "@/lib/core/workflow/cron";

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
  const { fields, needsBothDays } = patternOf(cron);
  // The describer counts a step through the week in its own way, so it is given the days that fire.
  if (fields[5]?.includes("/")) {
    const { dayOfWeek } = new CronPattern(fields.join(" "), "UTC", { sloppyRanges: true });
    fields[5] = dayOfWeek.flatMap((fires, day) => (fires ? [day] : [])).join();
  }
  try {
    const options = { use24HourTimeFormat: true, logicalAndDayFields: needsBothDays };
    return cronstrue.toString(fields.join(" "), options);
  } catch {
    return null;
  }
}
