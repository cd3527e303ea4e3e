const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const DAYS_AWAY: Record<string, number> = { yesterday: -1, today: 0, tonight: 0, tomorrow: 1 };
const DAY_MS = 86_400_000;

const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|" +
  "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const DAY = "\\d{1,2}(?:st|nd|rd|th)?";
const YEAR = "(?:,? \\d{4})?";

/** The ways to name one day. 3/4/2026 is not among them: it names two. */
export const DATE_PATTERN = [
  "\\d{4}[-/]\\d{1,2}[-/]\\d{1,2}",
  `${DAY} (?:of )?${MONTH}${YEAR}`,
  `${MONTH}\\.? ${DAY}${YEAR}`,
  `(?:(?:next|last|this) )?(?:${WEEKDAYS.join("|")})`,
  ...Object.keys(DAYS_AWAY),
].join("|");

/** The day that text of `DATE_PATTERN` names, as YYYY-MM-DD, or null if the calendar has none. */
export function readDate(text: string, now: Date): string | null {
  const lower = text.toLowerCase();
  const numbers = (lower.match(/\d+/g) ?? []).map(Number);
  if (numbers.length === 0) {
    const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
    return isoDay(new Date(today + daysAway(lower, now) * DAY_MS));
  }
  const named = MONTHS.findIndex((month) => lower.includes(month)) + 1;
  const [year = 0, month = 0, day = 0] = named
    ? [numbers[1] ?? now.getFullYear(), named, numbers[0]]
    : numbers;
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? isoDay(date) : null;
}

function daysAway(lower: string, now: Date): number {
  const weekday = WEEKDAYS.findIndex((name) => lower.endsWith(name));
  if (weekday < 0) return DAYS_AWAY[lower] ?? 0;
  const ahead = (weekday - now.getDay() + 7) % 7;
  if (lower.startsWith("last")) return ahead - 7;
  return lower.startsWith("next") && ahead === 0 ? 7 : ahead;
}

function isoDay(date: Date): string {
  return date.toISOString().slice(0, 10);
}
