// Every way in which all the cells of a column can be read. A way is dropped by the first cell that it fails.
import { textOf, type Cell } from "./cell";
import { readDate, type DateOrder, type ReadDate } from "./dates";
import { readNumber, type DecimalMark, type ReadNumber } from "./numbers";

export interface NumberWay {
  mark: DecimalMark;
  wholeDigits: number;
  scale: number;
  units: Set<string>;
  count: number;
  sum: number;
  least: number;
  most: number;
}

export interface DateWay {
  order: DateOrder;
  types: Set<ReadDate["type"]>;
  zoned: boolean;
  shortYear: boolean;
}

/** Past these, a column is known to be prose, and its cells are no longer tried as values. */
const MOST_WORDS_AHEAD = 1000;
const MOST_SPELLINGS = 200;

export function numberIn(cell: Cell, mark: DecimalMark): ReadNumber | null {
  return readNumber(textOf(cell).trim(), typeof cell === "object" ? "." : mark);
}

export function isValue(cell: Cell | undefined): boolean {
  const text = textOf(cell).trim();
  if (!/[\d０-９]/.test(text)) return false;
  const asNumber = readNumber(text, ".") ?? readNumber(text, ",");
  return (asNumber ?? readDate(text, "day") ?? readDate(text, "month")) !== null;
}

export class ColumnProfile {
  filled = 0;
  /** How many cells are numbers or dates in some way. */
  values = 0;
  isBoolean = true;
  numbers: NumberWay[] = ([".", ","] as const).map((mark) => {
    const figures = { count: 0, sum: 0, least: Infinity, most: -Infinity };
    return { mark, wholeDigits: 0, scale: 0, units: new Set(), ...figures };
  });
  dates: DateWay[] = (["day", "month"] as const).map((order) => {
    return { order, types: new Set(), zoned: false, shortYear: false };
  });
  /** A cell that the two ways to read numbers, or dates, disagree on. */
  disputed: string | null = null;
  /** The first cell that is no value, and the one that ended the last way. */
  word: string | null = null;
  misfit: string | null = null;
  /** A number such as 1.23457E+15, which a spreadsheet writes for a long id. */
  rounded: string | null = null;
  /** Whether a number has more digits than a `DOUBLE` keeps. */
  isPrecise = false;
  /** The first numbers that were written as text, which may be codes. */
  readonly spellings = new Set<string>();

  add(cell: Cell): void {
    const text = textOf(cell).trim();
    if (text === "") return;
    this.filled++;
    this.isBoolean &&= /^(?:true|false)$/i.test(text);
    if (this.misfit === null) {
      if (this.numbers.length > 0) this.addNumber(cell, text);
      if (this.dates.length > 0) this.addDate(text);
      if (this.numbers.length + this.dates.length === 0) this.misfit = text;
    }
    if (this.misfit === null) this.values++;
    else if (this.filled - 2 * this.values > MOST_WORDS_AHEAD) return;
    else if (isValue(cell)) this.values++;
    else this.word ??= text;
  }

  private addNumber(cell: Cell, text: string): void {
    let other: string | undefined;
    if (typeof cell === "string" && this.spellings.size < MOST_SPELLINGS) this.spellings.add(text);
    this.numbers = this.numbers.filter((way) => {
      const read = numberIn(cell, way.mark);
      if (!read) return false;
      const { value, unit } = read;
      const point = value.indexOf(".");
      const whole = (point < 0 ? value.length : point) - Number(value.startsWith("-"));
      way.wholeDigits = Math.max(way.wholeDigits, whole);
      if (point >= 0) way.scale = Math.max(way.scale, value.length - point - 1);
      const number = Number(value);
      if (unit || number !== 0) way.units.add(unit);
      way.count++;
      way.sum += number;
      way.least = Math.min(way.least, number);
      way.most = Math.max(way.most, number);
      this.isPrecise ||= value.length > 17 && /[1-9]\d{16,}[1-9]/.test(value.replace(".", ""));
      if (other !== undefined && other !== value) this.disputed ??= text;
      if (whole > 11 && typeof cell === "string" && text.includes("E+")) this.rounded ??= text;
      other = value;
      return true;
    });
  }

  private addDate(text: string): void {
    let other: string | undefined;
    this.dates = this.dates.filter((way) => {
      const read = readDate(text, way.order);
      if (!read) return false;
      way.types.add(read.type);
      way.zoned ||= read.zoned === true;
      way.shortYear ||= read.shortYear === true;
      if (other !== undefined && other !== read.value) this.disputed ??= text;
      other = read.value;
      return true;
    });
  }
}
