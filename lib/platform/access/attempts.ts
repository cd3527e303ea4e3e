// Limits on guessing, counted in the database so that they hold across processes.
import { RequestError } from "@/lib/core/errors";
import { database, prisma } from "@/lib/platform/db/client";
import { clientAddress } from "./client-address";
import { hashToken } from "./tokens";

export interface AttemptLimit {
  key: string;
  most: number;
  seconds: number;
  /** What is counted, if not "attempts". */
  things?: string;
}

/** Each has a count of its own, so that one cannot use up another's. */
const GUESSERS = ["stranger", "known browser", "signed in"] as const;

export function addressLimit(headers: Headers): AttemptLimit {
  return { key: `address ${clientAddress(headers)}`, most: 30, seconds: 60 };
}

/** Alike whether or not the account exists. Hashed, as people type passwords into the wrong field. */
export function accountLimit(email: string, guesser: (typeof GUESSERS)[number]): AttemptLimit {
  return { key: `${guesser} ${hashToken(email)}`, most: 10, seconds: 5 * 60 };
}

// A window is fixed by its first attempt: going on after a refusal does not make it longer.
const COUNT = `
  INSERT INTO attempt_windows AS w (key, attempts, ends_at) VALUES ($1, 1, $3)
  ON CONFLICT (key) DO UPDATE SET
    attempts = CASE WHEN w.ends_at > $2 THEN w.attempts + 1 ELSE 1 END,
    ends_at = CASE WHEN w.ends_at > $2 THEN w.ends_at ELSE $3 END
  RETURNING attempts, ends_at`;

const PRUNE = `DELETE FROM attempt_windows WHERE key IN (
  SELECT key FROM attempt_windows WHERE ends_at <= $1 FOR UPDATE SKIP LOCKED)`;

/**
 * Makes an attempt unless a limit is reached. It is counted first, so that many at once cannot slip
 * past, and taken off again unless it throws.
 */
export async function attempt<Result>(
  limits: AttemptLimit[],
  work: () => Promise<Result>,
): Promise<Result> {
  const counted = [];
  for (const limit of limits) counted.push({ key: limit.key, endsAt: await countAttempt(limit) });
  const result = await work();
  for (const where of counted)
    await prisma().attemptWindow.updateMany({ where, data: { attempts: { decrement: 1 } } });
  return result;
}

/** Counts one whatever comes of it, or refuses. Gives the end of its window. */
export async function countAttempt({
  key,
  most,
  seconds,
  things = "attempts",
}: AttemptLimit): Promise<Date> {
  const { pool } = database();
  const now = new Date();
  const values = [key, now, new Date(now.getTime() + seconds * 1000)];
  const { rows } = await pool.query<{ attempts: number; ends_at: Date }>(COUNT, values);
  const { attempts, ends_at: endsAt } = rows[0]!;
  if (attempts > most) {
    // Or a burst of right passwords would leave its refused ones counted as wrong.
    await prisma().attemptWindow.updateMany({
      where: { key, endsAt },
      data: { attempts: { decrement: 1 } },
    });
    throw tooMany(things, Math.ceil((endsAt.getTime() - now.getTime()) / 1000));
  }
  if (attempts === 1) await pool.query(PRUNE, [now]);
  return endsAt;
}

function tooMany(things: string, seconds: number): RequestError & { retryAfter: number } {
  const [amount, unit] = seconds > 60 ? [Math.ceil(seconds / 60), "minute"] : [seconds, "second"];
  const message = `Too many ${things}. Try again in ${amount} ${unit}${amount === 1 ? "" : "s"}.`;
  const error = new RequestError(429, "too_many_attempts", message);
  return Object.assign(error, { retryAfter: seconds });
}

export async function forgetAttempts(email: string): Promise<void> {
  const keys = GUESSERS.map((guesser) => accountLimit(email, guesser).key);
  await prisma().attemptWindow.deleteMany({ where: { key: { in: keys } } });
}
