/** Holds the browser's time zone, which the server gives to each run that a page starts. */
export const TIME_ZONE_COOKIE = "switchboard-time-zone";

export function announceTimeZone(): void {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  document.cookie = `${TIME_ZONE_COOKIE}=${encodeURIComponent(timeZone)}; path=/; samesite=lax`;
}
