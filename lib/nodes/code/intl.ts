// QuickJS has no `Intl`, so the sandbox asks Node's. Only JSON text crosses, in either direction.
import { messageOf } from "@/lib/core/errors";
import { own, type Json, type JsonObject } from "@/lib/core/json";

/** The same on every server, whatever its `LANG`. */
const DEFAULT_LOCALE = "en-US";
/** Both take memory outside the sandbox, where its limit does not hold. */
const MOST_FORMATS = 1000;
const LONGEST_REQUEST = 500_000;

const METHODS: Record<string, string[]> = {
  Collator: ["compare"],
  DateTimeFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
  DisplayNames: ["of"],
  ListFormat: ["format", "formatToParts"],
  NumberFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
  PluralRules: ["select", "selectRange"],
  RelativeTimeFormat: ["format", "formatToParts"],
  Segmenter: ["segment"],
};

type Format = Record<string, (...given: unknown[]) => unknown>;
type FormatClass = new (locales: string[], options: JsonObject) => Format;
type Spec = [kind: string, locales: string[], options: JsonObject];
/** JSON has no NaN, -0 or BigInt, so a number travels as `{ number }` or `{ bigint }`, in text. */
type Argument = Json | { number: string } | { bigint: string };

/** Runs in the sandbox. It is given the function that `openIntl` returns. */
export const INTL_PRELUDE = String.raw`(function (host) {
  const { parse, stringify } = JSON;
  const pack = (value) => {
    if (value instanceof Date) value = value.getTime();
    if (typeof value === "bigint") return { bigint: String(value) };
    if (typeof value !== "number" && value !== undefined) return value instanceof Set ? [...value] : value;
    return { number: Object.is(value, -0) ? "-0" : String(value) };
  };
  const specOf = (kind, locales, options) => stringify([kind, [locales ?? []].flat(), options ?? {}]);
  const ask = (spec, method, ...given) => {
    const { value, name, message } = parse(host(spec, stringify([method, given.map(pack)])));
    if (name) throw new (name === "TypeError" ? TypeError : RangeError)(message);
    return value;
  };
  const define = (holder, name, value) =>
    Object.defineProperty(holder, name, { value, writable: true, configurable: true });

  define(globalThis, "Intl", {});
  for (const [kind, methods] of Object.entries(${JSON.stringify(METHODS)})) {
    Intl[kind] = function (locales, options) {
      const spec = specOf(kind, locales, options);
      const resolved = ask(spec, "resolvedOptions");
      const format = Object.create(Intl[kind].prototype);
      format.resolvedOptions = () => ({ ...resolved });
      for (const method of methods) format[method] = (first, second) => {
        if (kind === "DateTimeFormat" && first === undefined) first = Date.now();
        if (kind === "Collator") return ask(spec, method, String(first), String(second));
        return ask(spec, method, first, second);
      };
      return format;
    };
  }

  const DATE = { year: "numeric", month: "numeric", day: "numeric" };
  const TIME = { hour: "numeric", minute: "numeric", second: "numeric" };
  const DATE_KEYS = /^(weekday|year|month|day|dateStyle)$/;
  const TIME_KEYS = /^(dayPeriod|hour|minute|second|fractionalSecondDigits|timeStyle)$/;
  const dateMethod = (name, usual, ...kinds) => define(Date.prototype, name, function (locales, options) {
    if (isNaN(this)) return "Invalid Date";
    const given = parse(stringify(options ?? {}));
    const isChosen = Object.keys(given).some((key) => kinds.some((kind) => kind.test(key)));
    return ask(specOf("DateTimeFormat", locales, isChosen ? given : { ...usual, ...given }), "format", this);
  });
  dateMethod("toLocaleString", { ...DATE, ...TIME }, DATE_KEYS, TIME_KEYS);
  dateMethod("toLocaleDateString", DATE, DATE_KEYS);
  dateMethod("toLocaleTimeString", TIME, TIME_KEYS);

  for (const { prototype } of [Number, BigInt]) define(prototype, "toLocaleString", function (locales, options) {
    return ask(specOf("NumberFormat", locales, options), "format", this.valueOf());
  });
  define(Array.prototype, "toLocaleString", function (locales, options) {
    return Array.from(this, (item) => item?.toLocaleString(locales, options)).join(",");
  });
  for (const name of ["toLocaleLowerCase", "toLocaleUpperCase"]) define(String.prototype, name, function (locales) {
    return ask(specOf("String", locales), name, String(this));
  });

  // A sort compares too often to ask each time. By default, the first letter or digit that differs decides.
  const rankOf = (code) => code >= 48 && code <= 57 ? code : (code |= 32) >= 97 && code <= 122 ? code : NaN;
  define(String.prototype, "localeCompare", function (other, locales, options) {
    const left = String(this), right = String(other);
    if (locales === undefined && options === undefined) {
      if (left === right) return 0;
      let at = 0;
      while (left[at] === right[at]) at++;
      const order = Math.sign(rankOf(left.charCodeAt(at)) - rankOf(right.charCodeAt(at)));
      if (order) return order;
    }
    return ask(specOf("Collator", locales, options), "compare", left, right);
  });
})`;

/** Answers the requests of one job, with `{ value }`, or the `name` and `message` of an error. */
export function openIntl(): (spec: string, call: string) => string {
  const formats = new Map<string, Format>();

  function answer(spec: string, call: string): unknown {
    if (spec.length + call.length > LONGEST_REQUEST)
      throw new RangeError(`Intl takes at most ${LONGEST_REQUEST} characters at once`);
    const format = formats.get(spec) ?? createFormat(JSON.parse(spec) as Spec);
    if (formats.set(spec, format).size > MOST_FORMATS)
      throw new RangeError(`one step may use at most ${MOST_FORMATS} different formats`);
    const [method, given] = JSON.parse(call) as [string, Argument[]];
    return format[method]?.(...given.map(unpack));
  }

  return (spec, call) => {
    try {
      return JSON.stringify({ value: answer(spec, call) });
    } catch (error) {
      const name = error instanceof TypeError ? "TypeError" : "RangeError";
      return JSON.stringify({ name, message: messageOf(error) });
    }
  };
}

/** It has the listed methods and no prototype, as the code can send any name. */
function createFormat([kind, given, options]: Spec): Format {
  const locales = [...given, DEFAULT_LOCALE];
  const format = Object.create(null) as Format;
  if (kind === "String") {
    format.toLocaleLowerCase = (text) => String(text).toLocaleLowerCase(locales);
    format.toLocaleUpperCase = (text) => String(text).toLocaleUpperCase(locales);
    return format;
  }
  const methods = own(METHODS, kind);
  const Class = methods && (Intl as unknown as Record<string, FormatClass>)[kind];
  if (!Class) throw new TypeError(`Intl has no ${kind}`);
  const real = new Class(locales, options);
  for (const method of [...methods, "resolvedOptions"])
    format[method] = (...values) => plain(real[method]?.(...values));
  return format;
}

/** Segments come as an iterable, each with a copy of the whole text. */
function plain(result: unknown): unknown {
  const isSegments = result instanceof Object && "containing" in result;
  if (!isSegments) return result;
  return Array.from(result as Intl.Segments, ({ input: _input, ...segment }) => segment);
}

function unpack(value: Argument): unknown {
  if (typeof value !== "object" || value === null) return value;
  if ("bigint" in value) return BigInt(String(value.bigint));
  return "number" in value ? Number(value.number) : value;
}
