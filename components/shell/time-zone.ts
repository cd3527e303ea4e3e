import { TIME_ZONE_COOKIE } from "@/lib/core/action";

export function announceTimeZone(): void {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  document.cookie = `${TIME_ZONE_COOKIE}=${encodeURIComponent(timeZone)}; path=/; samesite=lax`;
}
