import { wholeNumber, type Kind } from "./variables";

/** The pace of the background work, in milliseconds. */
export const DEFAULT_INTERVALS = {
  /** Between a process's signs of life. */
  heartbeat: 2000,
  /** The age of a heartbeat at which its process counts as dead. */
  death: 20_000,
  /** After PostgreSQL starts, for processes to reconnect before any counts as dead. */
  reconnect: 5000,
  /** A standstill after which a process checks which runs are still its own. */
  pause: 3000,
  /** The time with no answer on a database connection after which it is checked. */
  silence: 5000,
  /** Between looks for dead processes, stranded and queued runs, timeouts and lost notifications. */
  sweep: 2000,
  /** Between DBOS's looks for workflows to resume, which a woken run waits for. */
  resume: 200,
  /** Between looks for schedules that are due. */
  schedules: 1000,
};

export type Intervals = typeof DEFAULT_INTERVALS;

const milliseconds = wholeNumber(10, 3_600_000);

/** Reads a list such as `sweep=500,schedules=250`. The others keep their defaults. */
export const intervalList: Kind<Intervals> = {
  expected:
    `a list such as sweep=500,death=30000, of ${Object.keys(DEFAULT_INTERVALS).join(", ")}, ` +
    `each ${milliseconds.expected}, with death at least twice heartbeat and pause, and reconnect above heartbeat`,
  read: (text) => {
    const intervals = { ...DEFAULT_INTERVALS };
    for (const entry of text.split(",")) {
      const [, name = "", digits = ""] = /^(\w+)=(\d+)$/.exec(entry.trim()) ?? [];
      const value = milliseconds.read(digits);
      if (value === undefined || !Object.hasOwn(intervals, name)) return undefined;
      intervals[name as keyof Intervals] = value;
    }
    const { death, heartbeat, pause, reconnect } = intervals;
    return death >= 2 * Math.max(heartbeat, pause) && reconnect > heartbeat ? intervals : undefined;
  },
};
