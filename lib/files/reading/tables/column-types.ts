import type { Warning } from "@/lib/core/errors";
import { quoted, textOf, type Cell } from "./cell";
import { numberIn, type ColumnProfile, type DateWay, type NumberWay } from "./column-profile";
import { readDate } from "./dates";
import { namesAmounts, namesCodes, namesDates } from "./header-words";
import type { DecimalMark } from "./numbers";

export interface ColumnType {
  type: string;
  /** A filled cell as DuckDB reads that type. */
  write: (cell: Cell) => string;
  /** Each message continues "Column x …". */
  warnings: Warning[];
}

/** Longer whole numbers are ids: no spreadsheet, and no JSON reader, keeps all of their digits. */
const MOST_WHOLE_DIGITS = 15;
const MOST_DECIMAL_DIGITS = 38;
const LARGEST_DOUBLE_DIGITS = 308;
/** The years 1927 to 2064, as Excel counts days. */
const SERIALS = { first: 10_000, last: 60_000 };

export function columnTypes(
  profiles: ColumnProfile[],
  names: string[],
  separator: string | null,
): ColumnType[] {
  const codes = profiles.map((profile, column) => asCodes(profile, names[column] ?? ""));
  const proven = new Set(profiles.filter((_, column) => !codes[column]).flatMap(provenMark));
  const [mark = null] = proven.size === 1 ? proven : [];
  return profiles.map((profile, column) => {
    if (codes[column]) return codes[column];
    if (profile.filled === 0) return text();
    if (profile.isBoolean) {
      return { type: "BOOLEAN", write: (cell) => textOf(cell).trim().toLowerCase(), warnings: [] };
    }
    if (profile.numbers.length > 0) return chooseNumber(profile, mark, separator);
    return profile.dates.length > 0 ? chooseDate(profile) : mixed(profile);
  });
}

/** A date that has lost its format is a plain number. Only the column's name gives it away. */
export function serialWarnings(name: string, profile: ColumnProfile | undefined): Warning[] {
  const way = profile?.numbers[0];
  if (!way || way.wholeDigits !== 5 || [...way.units].some(Boolean)) return [];
  const mean = way.sum / profile.filled;
  if (mean < SERIALS.first || mean > SERIALS.last || !namesDates(name)) return [];
  const message =
    "was kept as numbers, but may hold dates as Excel counts them. If so, DATE '1899-12-30' + floor(n)::INTEGER is the day.";
  return [{ code: "date_serial", message }];
}

/** Versions and telephones pass for numbers, but 1.10 is not 1.1. Null for any other column. */
function asCodes({ numbers, spellings }: ColumnProfile, name: string): ColumnType | null {
  const written = [...spellings];
  if (numbers.length === 0 || written.every((it) => /^-?\d+$/.test(it))) return null;
  // A program that has no whole numbers writes the id 7 as 7.0.
  const isWhole = /id$/i.test(name) && written.every((it) => /^\d+\.0$|E\+/.test(it));
  if (namesCodes(name) && !isWhole) return text();
  if (namesAmounts(name)) return null;
  const isTelephones = written.every((it) => /^\d{3}(?: \d{3}){2,3}$/.test(it));
  const isTenth = (it: string): boolean =>
    /\.[1-9]0$/.test(it) &&
    [it.slice(0, -1), it.replace(/\.10$/, ".9")].some(
      (other) => other !== it && spellings.has(other),
    );
  const isVersions = written.every((it) => /^\d\d?(?:\.\d\d?)?$/.test(it)) && written.some(isTenth);
  if (!isTelephones && !isVersions) return null;
  const kind = isVersions ? "versions, where 1.10 is not 1.1" : "telephone numbers";
  return text("ambiguous_number", `it seems to hold ${kind}. If they are amounts, cast them.`);
}

function provenMark({ numbers: [only, other] }: ColumnProfile): DecimalMark[] {
  return only && !other ? [only.mark] : [];
}

function text(code?: string, reason?: string): ColumnType {
  const warnings = code ? [{ code, message: `was kept as text: ${reason}` }] : [];
  return { type: "VARCHAR", write: textOf, warnings };
}

function mixed({ filled, values, word, misfit }: ColumnProfile): ColumnType {
  // 00123 among other codes is what it seems.
  if (values * 2 < filled || /^0\d+$/.test(word ?? "")) return text();
  const odd = quoted(word ?? misfit ?? "");
  return text(
    "mixed_column",
    `it holds numbers or dates, but ${odd} is not written like the others. TRY_CAST reads those that are plain.`,
  );
}

function chooseNumber(
  profile: ColumnProfile,
  proven: DecimalMark | null,
  separator: string | null,
): ColumnType {
  const { numbers, disputed } = profile;
  const [first, second] = numbers as [NumberWay, NumberWay?];
  if (!second || disputed === null) return numberType(profile, first);
  const usual = separator === "," ? "." : separator === ";" ? "," : null;
  const mark = proven ?? usual;
  const doubt = `${quoted(disputed)} may have decimals or a thousands mark`;
  // Programs write 1.234 for a decimal whatever the separator, so only other columns can refute that.
  if (mark === null || (proven === null && mark === "," && disputed.includes("."))) {
    return text("ambiguous_number", `${doubt}. Save it without thousands marks, or say which.`);
  }
  const column = numberType(profile, mark === "." ? first : second);
  const isEvident = disputed.includes(mark) && (proven !== null || mark === ".");
  if (!isEvident) {
    const message = `is ambiguous: ${doubt}. It was read as ${column.write(disputed)}.`;
    column.warnings.push({ code: "ambiguous_number", message });
  }
  return column;
}

function numberType({ rounded, isPrecise }: ColumnProfile, way: NumberWay): ColumnType {
  const { mark, wholeDigits, scale } = way;
  const units = [...way.units].filter(Boolean);
  if (units.length > 1 || (way.units.has("%") && way.units.has(""))) {
    const listed = [...way.units].map((unit) => unit || "none").join(", ");
    return text("mixed_units", `its numbers have different units (${listed}).`);
  }
  if (rounded !== null && scale === 0) {
    return text("long_number", `${quoted(rounded)} may be an id that a spreadsheet rounded.`);
  }
  if (wholeDigits > (scale === 0 ? MOST_WHOLE_DIGITS : LARGEST_DOUBLE_DIGITS)) {
    return text("long_number", `numbers of ${wholeDigits} digits are usually ids.`);
  }
  const warnings = units.map((unit) => ({
    code: "unit_removed",
    message: unit === "%" ? "holds percentages: 50% was read as 0.5." : `is in ${unit}.`,
  }));
  const write = (cell: Cell): string => numberIn(cell, mark)?.value ?? textOf(cell);
  const digits = wholeDigits + scale;
  if (digits > MOST_DECIMAL_DIGITS) {
    if (!isPrecise) return { type: "DOUBLE", write, warnings };
    return text("long_number", "no type of number would keep all its digits.");
  }
  const width = digits > 18 ? MOST_DECIMAL_DIGITS : 18;
  return { type: scale === 0 ? "BIGINT" : `DECIMAL(${width},${scale})`, write, warnings };
}

function chooseDate({ dates, disputed }: ColumnProfile): ColumnType {
  const [{ order, types, zoned, shortYear }, other] = dates as [DateWay, DateWay?];
  if (other && disputed !== null) {
    const doubt = `${quoted(disputed)} may have the day or the month first`;
    return text("ambiguous_date", `${doubt}. Say which, or save the dates as 2026-04-03.`);
  }
  if (types.has("TIME") && types.size > 1) return text("mixed_column", "it mixes dates and times.");
  const warnings: Warning[] = [];
  if (zoned)
    warnings.push({ code: "time_zone", message: "names time zones, and was read as UTC." });
  if (shortYear) {
    const message = "has years of two digits, which were read as 1950 to 2049.";
    warnings.push({ code: "ambiguous_date", message });
  }
  const type = types.has("TIMESTAMP") ? "TIMESTAMP" : types.has("TIME") ? "TIME" : "DATE";
  const write = (cell: Cell): string => readDate(textOf(cell).trim(), order)?.value ?? textOf(cell);
  return { type, write, warnings };
}
