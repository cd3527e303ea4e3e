import { z } from "zod";
import type { Json } from "@/lib/core/json";

/** A hundred years. */
export const MOST_SECONDS = 3_153_600_000;

export const SECONDS_RULE = "must be a number of seconds, from 0 to a hundred years";
export const TIME_RULE = "must be a time with its offset, such as 2030-05-01T09:00:00+02:00";

const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d(?::?\d\d)?)$/;

/** Null if it breaks the rule. */
export function secondsIn(value: Json): number | null {
  const seconds = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof seconds === "number" && seconds >= 0 && seconds <= MOST_SECONDS ? seconds : null;
}

/** In milliseconds since 1970, or null. With no offset it could be hours wrong, so it needs one. */
export function timeIn(value: Json): number | null {
  const [, day, time, offset = ""] = (typeof value === "string" && TIME.exec(value.trim())) || [];
  if (!z.iso.date().safeParse(day).success) return null;
  const moment = Date.parse(`${day}T${time}${offset.length === 3 ? `${offset}:00` : offset}`);
  return Number.isNaN(moment) ? null : moment;
}
