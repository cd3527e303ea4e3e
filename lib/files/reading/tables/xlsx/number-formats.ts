import type { Cell } from "../cell";
import { readNumber } from "../numbers";

/** What a cell's format says that its number stands for. A number is the width of a code. */
export type Meaning = "number" | "date" | "time" | "duration" | number;

const DAY_MS = 86_400_000;
const LAST_DAY = 2_958_465;
/** The days from each system's day zero to 1970. */
const EPOCH = { 1900: 25_569, 1904: 24_107 };

export type DateSystem = keyof typeof EPOCH;

export function meaningOf(formatId: number, code: string | undefined): Meaning {
  if (code === undefined) return builtInMeaning(formatId);
  // Such as 00000, or 000\-00\-0000 with its dashes.
  if (/^0[-0\\" ]*0$/.test(code)) return code.replace(/[^0]/g, "").length;
  if (/\[(?:h+|m+|s+)\]/i.test(code)) return "duration";
  const symbols = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general|am\/pm/gi, "");
  if (/[yd]/i.test(symbols)) return "date";
  if (/[hs]/i.test(symbols)) return "time";
  return /m/i.test(symbols) ? "date" : "number";
}

function builtInMeaning(id: number): Meaning {
  const within = (first: number, last: number): boolean => id >= first && id <= last;
  if (id === 46) return "duration";
  if (within(18, 21) || within(32, 33) || within(45, 47)) return "time";
  return within(14, 22) || within(27, 36) || within(50, 58) ? "date" : "number";
}

export function numberCell(stored: string, meaning: Meaning, system: DateSystem): Cell {
  const number = Number(stored);
  if (!Number.isFinite(number)) return stored;
  if (typeof meaning === "number" && /^\d+$/.test(stored)) return stored.padStart(meaning, "0");
  if (typeof meaning === "string" && meaning !== "number" && number >= 0 && number <= LAST_DAY) {
    return moment(number, meaning, system);
  }
  if (/^-?[1-9]\d*$/.test(stored)) return { number: stored };
  // Excel shows 15 digits. Those beyond are the noise of binary fractions.
  const shown = String(Number.isInteger(number) ? number : Number(number.toPrecision(15)));
  return { number: readNumber(shown, ".")?.value ?? shown };
}

function moment(serial: number, meaning: Meaning, system: DateSystem): string {
  const milliseconds = Math.round(serial * DAY_MS);
  const clock = new Date(milliseconds).toISOString().slice(11, 23).replace(".000", "");
  if (meaning === "duration") {
    return String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0") + clock.slice(2);
  }
  if (serial < 1 && (meaning === "time" || system === 1900)) return clock;
  // Excel counts a 29 February 1900, which never was.
  if (system === 1900 && Math.floor(serial) === 60) return "1900-02-29";
  const days = EPOCH[system] - Number(system === 1900 && serial < 60);
  const date = new Date(milliseconds - days * DAY_MS).toISOString().slice(0, 10);
  return clock === "00:00:00" ? date : `${date} ${clock}`;
}
