import { LRUCache } from "lru-cache";

/** Making a format costs far more than using it. */
const formats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 50,
  memoMethod: (timeZone) =>
    new Intl.DateTimeFormat("en", {
      timeZone,
      weekday: "long",
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
    }),
});

/** Tells a model the date. It has no time of day, which would spoil every cached prompt. Call it inside a checkpoint. */
export function todayNote(timeZone: string | undefined, now = new Date()): string {
  const format = formats.memo(timeZone ?? "UTC");
  const { weekday, year, month, day } = Object.fromEntries(
    format.formatToParts(now).map(({ type, value }) => [type, value]),
  );
  const zone = timeZone ? `in the user's time zone, ${timeZone}` : "in UTC";
  return `Today is ${weekday}, ${year}-${month}-${day}, ${zone}.`;
}
