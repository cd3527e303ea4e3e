import type { ReactNode } from "react";
import { requireActor } from "@/app/session";
import { AppFrame } from "@/components/shell/app-frame";
import { usesPassword } from "@/lib/platform/access/accounts";
import { HoldNotice } from "../hold-notice";

export default async function ProjectListLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const actor = await requireActor();
  return (
    <AppFrame
      user={actor}
      usesPassword={await usesPassword(actor.id)}
      notice={<HoldNotice />}
      bar={<span className="px-2 font-medium">Switchboard</span>}
    >
      {children}
    </AppFrame>
  );
}
