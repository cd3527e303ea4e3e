import pino, { type DestinationStream, type Logger } from "pino";

type Stream = DestinationStream & { isTTY?: boolean };

/** On stderr, so that stdout holds only what a command answers: JSON lines, or text on a terminal. */
export function createLog(level: string, stream: Stream = process.stderr): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, error: describeError },
    },
    stream.isTTY ? { write: (line) => stream.write(asText(line)) } : stream,
  );
}

/** An error's other fields are left out: PostgreSQL's hold the refused row, and a client's its headers. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const { type, message, code, stack } = pino.stdSerializers.err(error);
  return { type, message, code, stack };
}

function asText(line: string): string {
  const { time, level, msg = "", err, ...fields } = JSON.parse(line);
  const pairs = Object.entries(fields).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const head = [time, level.toUpperCase(), msg, ...pairs].join(" ");
  const text = err ? `${head}\n${err.stack ?? JSON.stringify(err)}` : head;
  // A terminal would obey control characters.
  return `${text.replace(/[^\P{Cc}\n]/gu, " ")}\n`;
}
