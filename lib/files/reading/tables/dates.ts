export type DateOrder = "day" | "month";

export interface ReadDate {
  type: "DATE" | "TIMESTAMP" | "TIME";
  /** As SQL writes it. */
  value: string;
  /** Whether it named a time zone, and so was moved to UTC. */
  zoned?: boolean;
  shortYear?: boolean;
}

const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const TIME = /^(\d\d?):([0-5]\d)(?::([0-5]\d)(\.\d{1,6})?0*)?\s?([ap]m)?$/i;
const WITH_TIME = /^(.{6,}?)(?:T|,? )(\d\d?:[\d:.]+(?:\s?[ap]m)?)\s?(Z|UTC|[-+]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_NAME = /^(\d\d?)\.?[- ]([a-z]{3,9})\.?,?[- ](\d{4}|\d\d)$/i;
const NAME_DAY = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/i;
const LONGEST = 50;

/** Null when the trimmed text is no date or time, with 3/4/2026 read in this order. */
export function readDate(text: string, order: DateOrder): ReadDate | null {
  if (text.length > LONGEST) return null;
  if (!text.includes(":")) return readDay(text, order);
  const alone = readTime(text);
  if (alone) return { type: "TIME", value: alone };
  const [, dayText = "", timeText = "", zone] = WITH_TIME.exec(text) ?? [];
  const [day, time] = [readDay(dayText, order), readTime(timeText)];
  if (!day || !time) return null;
  if (!zone) return { ...day, type: "TIMESTAMP", value: `${day.value} ${time}` };
  const offset = /\d/.test(zone) ? zone.replace(":", "").padEnd(5, "0") : "Z";
  const utc = new Date(`${day.value}T${time.slice(0, 8)}${offset}`);
  if (Number.isNaN(utc.getTime())) return null;
  const value = utc.toISOString().slice(0, 19).replace("T", " ") + time.slice(8);
  return { ...day, type: "TIMESTAMP", value, zoned: true };
}

function readTime(text: string): string | null {
  const [, hours, minutes, seconds = "00", fraction = "", half] = TIME.exec(text) ?? [];
  if (!hours || Number(hours) > (half ? 12 : 23)) return null;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return `${padded(hour)}:${minutes}:${seconds}${fraction}`;
}

function readDay(text: string, order: DateOrder): ReadDate | null {
  let parts = YEAR_FIRST.exec(text);
  if (parts) return dayOf(parts[1], Number(parts[3]), Number(parts[4]));
  if ((parts = YEAR_LAST.exec(text))) {
    const [first, second] = [Number(parts[1]), Number(parts[3])];
    // 1.2.10 is a version.
    if (parts[2] === "." && parts[4]?.length === 2 && text.length < 8) return null;
    const isDayFirst = order === "day" || (parts[2] === "." && second <= 12);
    if (parts[2] === "." && second > 12) return null;
    return isDayFirst ? dayOf(parts[4], second, first) : dayOf(parts[4], first, second);
  }
  if ((parts = DAY_NAME.exec(text))) return dayOf(parts[3], monthOf(parts[2]), Number(parts[1]));
  parts = NAME_DAY.exec(text);
  return parts && dayOf(parts[3], monthOf(parts[1]), Number(parts[2]));
}

function monthOf(name = ""): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function dayOf(yearText = "", month: number, day: number): ReadDate | null {
  const shortYear = yearText.length === 2;
  const written = Number(yearText);
  const year = shortYear ? written + (written < 50 ? 2000 : 1900) : written;
  if (year < 1000 || month < 1 || month > 12 || day < 1) return null;
  if (day > 28 && new Date(Date.UTC(year, month - 1, day)).getUTCDate() !== day) return null;
  return { type: "DATE", value: `${year}-${padded(month)}-${padded(day)}`, shortYear };
}

function padded(part: number): string {
  return String(part).padStart(2, "0");
}
