import { matchAt, WORD, type Token } from "./token";

type Parts = Partial<Record<string, string>>;
type Keys = Pick<Token, "wants" | "offers">;

const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const NAMES = [...MONTHS, "sept", ...MONTHS.map((name) => name.slice(0, 3))].join("|");

const NAME = `(?<name>${NAMES})`;
const YEAR = String.raw`(?<year>[12]\d{3})`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const CLOCK = String.raw`(?<hour>\d\d?):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d)(?:\.\d{1,9})?)?`;
const ZONE = String.raw`(?<zone>Z| UTC|[+-](?:0\d|1[0-4])(?::?[0-5]\d)?(?!:))`;
const HALF = String.raw` ?(?<half>[ap])(?:m|\.m\.)`;
const END = String.raw`(?!${WORD}|[_.:]\d)`;

const FORMS = [
  String.raw`${YEAR}[-/](?<month>\d\d?)[-/](?<day>\d\d?)(?:[T ]${CLOCK}(?:${ZONE}|${HALF})?)?(?!-\d{1,3}\b)`,
  String.raw`(?<day>\d\d?)(?<mark>[-/.])(?<month>\d\d?)\k<mark>${YEAR}`,
  String.raw`${YEAR}-(?<month>0[1-9]|1[0-2])(?!-)`,
  String.raw`${DAY}(?:\.? | of |-)${NAME}(?:(?:\.?,? |-)${YEAR})?`,
  String.raw`${NAME}\.? ${DAY}(?:,? ${YEAR})?(?!,\d{3})`,
  String.raw`${NAME}\.?,? ${YEAR}`,
  `${CLOCK}(?:${HALF})?`,
  String.raw`(?<hour>\d\d?)${HALF}`,
].map((form) => new RegExp(form + END, "iuy"));

/** Spares most words and numbers a try of every form. */
const OPENING = new RegExp(String.raw`\d{1,4}[-/.: a-z]|(?:${NAMES})[., ]`, "iy");

/** The date, time of day or timestamp that starts at `start`. */
export function dateAt(text: string, start: number): Token | null {
  if (!matchAt(OPENING, text, start)) return null;
  for (const form of FORMS) {
    const found = matchAt(form, text, start);
    const readings = found?.groups ? readingsOf(found.groups) : [];
    if (!found || readings.length === 0) continue;
    return {
      kind: "date",
      start,
      end: start + found[0].length,
      wants: readings.flatMap(({ wants }) => wants),
      offers: readings.flatMap(({ offers }) => offers),
    };
  }
  return null;
}

function readingsOf(parts: Parts): Keys[] {
  const { name, year, day, month, mark } = parts;
  // "12 may be too many"
  if (name === "may" && !year) return [];
  if (name) {
    const index = MONTHS.findIndex((it) => it.startsWith(name.toLowerCase()));
    return keysOf({ ...parts, month: String(index + 1) });
  }
  const swapped = mark && mark !== "." ? keysOf({ ...parts, day: month, month: day }) : [];
  return [...keysOf(parts), ...swapped];
}

/** A source supports whatever says less than it does: a timestamp its day, and a day its month. */
function keysOf(parts: Parts): Keys[] {
  const { year, month, day, hour } = parts;
  const clocks = hour ? clocksOf(parts) : [];
  if (hour && clocks.length === 0) return [];
  const times = clocks.map((clock) => `time:${clock}`);
  if (!month) return [{ wants: times.slice(0, 1), offers: times }];

  const probe = new Date(Date.UTC(Number(year ?? 2000), Number(month) - 1, Number(day ?? 1)));
  if (probe.getUTCMonth() !== Number(month) - 1) return [];
  const date = probe.toISOString().slice(0, 10);
  const days = [
    ...(year && day ? [`day:${date}`] : []),
    ...(day ? [`day:${date.slice(5)}`] : []),
    ...(year ? [`month:${date.slice(0, 7)}`, `number:${year}`] : []),
  ];
  if (!hour) return [{ wants: days.slice(0, 1), offers: days }];
  const moments = clocks.map((clock) => momentKeys(`${date}T${clock}`, parts.zone));
  const offers = [...moments.flatMap((moment) => moment.offers), ...days, ...times];
  return [{ wants: moments[0]?.wants ?? [], offers }];
}

/** To the minute and to the second, the one that was written first. */
function clocksOf({ hour, minute = "00", second, half }: Parts): string[] {
  const written = Number(hour);
  if (written > (half ? 12 : 23)) return [];
  const hours = half ? (written % 12) + (half.toLowerCase() === "p" ? 12 : 0) : written;
  const short = `${String(hours).padStart(2, "0")}:${minute}`;
  return second ? [`${short}:${second}`, short] : [short, `${short}:00`];
}

/** Two timestamps with zones are compared as instants, and any others by what the clock shows. */
function momentKeys(local: string, zone: string | undefined): Keys {
  if (!zone) return { wants: [`local:${local}`], offers: [`local:${local}`, `zoneless:${local}`] };
  const digits = zone.replace(/\D/g, "").padEnd(4, "0");
  const offset = `${zone.startsWith("-") ? "-" : "+"}${digits.slice(0, 2)}:${digits.slice(2)}`;
  const instant = `instant:${new Date(local + offset).toISOString().slice(0, local.length)}`;
  return { wants: [instant, `zoneless:${local}`], offers: [instant, `local:${local}`] };
}
