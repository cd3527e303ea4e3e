import { TIME_ZONE_COOKIE } from "@/lib/core/action";

export function announceTimeZone(): void {
  // An embedded chat sets no cookie.
  if (window.parent !== window) return;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  document.cookie = `${TIME_ZONE_COOKIE}=${encodeURIComponent(timeZone)}; path=/; samesite=lax`;
}
