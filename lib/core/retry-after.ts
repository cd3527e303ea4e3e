/** The wait that a reply asks for, in milliseconds. `Retry-After` holds seconds or a date. */
export function retryAfter(
  header: (name: string) => string | null | undefined,
): number | undefined {
  const written = header("retry-after") ?? "";
  const waits = [
    Number(header("retry-after-ms") || NaN),
    Number(written || NaN) * 1000,
    Date.parse(written) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
