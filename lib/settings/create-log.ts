import pino, { type Logger } from "pino";

/** JSON lines on stderr, so that stdout holds only what a command answers. */
export function createLog(level: string): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: pino.stdSerializers.err },
    },
    process.stderr,
  );
}
