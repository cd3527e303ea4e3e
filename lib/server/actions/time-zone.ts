import { cookies } from "next/headers";
import { TIME_ZONE_COOKIE } from "@/lib/core/action";
import { isTimeZone } from "@/lib/core/workflow/cron";

/** A name that this server does not know must not stop a run, so it counts as none. */
export async function browserTimeZone(): Promise<string | undefined> {
  const name = (await cookies()).get(TIME_ZONE_COOKIE)?.value;
  return name && isTimeZone(name) ? name : undefined;
}
