import { messageOf } from "@/lib/core/errors";

/** PostgreSQL's code for a connection that `pg_hba.conf` turns away. */
const TURNED_AWAY = "28000";

/**
 * Connects with `sslmode` read as libpq reads it. The driver cannot fall back from one way to
 * another by itself, so `connect` is given each address that the mode allows until one works.
 */
export async function inTlsMode<Result>(
  url: string,
  connect: (settledUrl: string) => Promise<Result>,
): Promise<Result> {
  const [address, query] = url.split(/\?(.*)/);
  const options = new URLSearchParams(query);
  const [first, second] = modesOf(options);
  if (options.get("sslrootcert") === "system") options.delete("sslrootcert");
  options.set("uselibpqcompat", "true");
  const attempt = (mode: string): Promise<Result> => {
    options.set("sslmode", mode);
    return connect(`${address}?${options}`);
  };
  try {
    return await attempt(first);
  } catch (error) {
    const isRefusal =
      (error as { code?: string }).code === TURNED_AWAY || /\bSSL\b/.test(messageOf(error));
    if (second && isRefusal) return attempt(second);
    throw error;
  }
}

function modesOf(options: URLSearchParams): [string, string?] {
  const isVerified =
    options.get("sslrootcert") === "system" || ["true", "1"].includes(options.get("ssl") ?? "");
  const mode =
    options.get("sslmode") ?? (isVerified ? "verify-full" : process.env.PGSSLMODE || "prefer");
  if (mode === "prefer") return ["prefer", "disable"];
  if (mode === "allow") return ["disable", "prefer"];
  // The driver's own word for libpq's "require".
  return [mode === "no-verify" ? "require" : mode];
}
