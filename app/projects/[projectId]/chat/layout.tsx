import type { Metadata, Viewport } from "next";
import type { ReactNode } from "react";
import type { ProjectLayoutProps } from "@/app/page-props";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import { ChatScreen } from "@/components/chat/chat-screen";
import { listChatWorkflows } from "@/lib/features/conversations/workflows";
import { settings } from "@/lib/platform/settings/settings";

export const metadata: Metadata = { title: "Chat" };

export const viewport: Viewport = { interactiveWidget: "resizes-content" };

/** The whole screen is here, so that it keeps its focus and its list as the address changes. */
export default async function ChatLayout({
  params,
  children,
}: ProjectLayoutProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  return (
    <>
      <ChatScreen
        workflows={await orNotFound(listChatWorkflows(actor, projectId))}
        setting={{
          projectId,
          userId: actor.id,
          canBuild: (await requireRole(projectId)) !== "member",
          fileBytes: settings().limits.fileBytes,
        }}
      />
      {children}
    </>
  );
}
