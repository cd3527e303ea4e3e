import type { ReactNode } from "react";
import { requireActor } from "@/app/session";
import { AppFrame } from "@/components/shell/app-frame";
import { HoldNotice } from "../hold-notice";

export default async function ProjectListLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  return (
    <AppFrame
      user={await requireActor()}
      notice={<HoldNotice />}
      bar={<span className="px-2 font-medium">Switchboard</span>}
    >
      {children}
    </AppFrame>
  );
}
