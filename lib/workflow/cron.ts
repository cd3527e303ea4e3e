import { Cron } from "croner";
import { messageOf } from "@/lib/contract/errors";

export interface Timing {
  cron: string;
  timezone: string;
}

const FIELDS = "five fields: minute, hour, day of the month, month and day of the week";

function parse({ cron, timezone }: Timing): Cron {
  return new Cron(cron, { timezone, sloppyRanges: true });
}

/** Why this cannot be a schedule's `cron`, or null. Continues a sentence that names the field. */
export function cronFault(cron: string): string | null {
  const count = cron.split(/\s+/).length;
  const isShaped = cron.startsWith("@") ? count === 1 : count === 5 || count === 6;
  // The library would take text with a colon for a single date.
  if (!isShaped || cron.includes(":")) return `must have ${FIELDS}, as in "0 9 * * 1-5"`;
  try {
    return parse({ cron, timezone: "UTC" }).nextRun() ? null : "never fires: no date matches it";
  } catch (error) {
    return `cannot be read: ${messageOf(error).replace(/^CronPattern: |\.$/g, "")}`;
  }
}

export function isTimeZone(name: string): boolean {
  try {
    // An offset such as +02:00 is known to some versions of Node only.
    return /^[a-z]/i.test(name) && Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

/** The next firings, all later than `after`. */
export function firingsAfter(timing: Timing, after: Date, count: number): Date[] {
  return parse(timing).nextRuns(count, after);
}
