import { Cron } from "croner";
import { MINUTE_MS } from "../deadline";
import { messageOf } from "../errors";

export interface Timing {
  cron: string;
  timezone: string;
}

const FIELDS = "five fields: minute, hour, day of the month, month and day of the week";
/** How far clocks are put back, anywhere. */
const SETBACK_MINUTES = [30, 60, 120];

/** A schedule as it is both fired and described, with nothing left for a library to guess. */
export interface Pattern {
  /** From seconds to the day of the week, and perhaps a year. Or else a name such as `@daily`. */
  fields: string[];
  /** As in crontab: a day must match both day fields if one starts with `*`, and otherwise either. */
  needsBothDays: boolean;
}

export function patternOf(cron: string): Pattern {
  const given = cron.trim().split(/\s+/);
  // Only a day field takes a "?". Where that shows six fields to start with minutes, the last is a year.
  const lacksSeconds = given.length === 5 || given[2] === "?" || given[4] === "?";
  const fields = (lacksSeconds ? ["0", ...given] : given).map((field) =>
    field.replace(/^\?|^(?=\/)/, "*"),
  );
  const [day = "", , weekday = ""] = fields.slice(3);
  return {
    fields: fields.map((field) => field.replace(/^\+/, "")),
    needsBothDays: day.startsWith("*") || /^[*+]/.test(weekday),
  };
}

function parse({ cron, timezone }: Timing): Cron {
  const { fields, needsBothDays } = patternOf(cron);
  return new Cron(fields.join(" "), { timezone, sloppyRanges: true, domAndDow: needsBothDays });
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
  const pattern = parse(timing);
  const firings: Date[] = [];
  for (let time = pattern.nextRun(after); time; time = pattern.nextRun(time)) {
    // The library fires "0,30 2 * * *" in both passes of an hour that repeats.
    if (!isRhythm(timing.cron) && isSecondPass(time, timing.timezone)) continue;
    if (firings.push(time) >= count) break;
  }
  return firings;
}

/** Whether it says how often, as "every 15 minutes" does, and not at what times of the day. */
function isRhythm(cron: string): boolean {
  if (cron.startsWith("@")) return cron.toLowerCase() === "@hourly";
  const [, minute = "", hour] = patternOf(cron).fields;
  return hour === "*" || hour === "*/1" || /[*/]/.test(minute);
}

function isSecondPass(time: Date, timeZone: string): boolean {
  const clock = new Intl.DateTimeFormat("en-GB", { timeZone, timeStyle: "short" });
  return SETBACK_MINUTES.some(
    (minutes) => clock.format(time.getTime() - minutes * MINUTE_MS) === clock.format(time),
  );
}
