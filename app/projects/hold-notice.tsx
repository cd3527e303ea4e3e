import type { ReactNode } from "react";
import { requireActor } from "@/app/session";
import { HoldBanner } from "@/components/shell/hold-banner";
import { isHeld } from "@/lib/projects/hold";

export async function HoldNotice(): Promise<ReactNode> {
  const { instanceAdmin } = await requireActor();
  return (await isHeld()) && <HoldBanner canResume={instanceAdmin} />;
}
