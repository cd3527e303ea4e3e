"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { MessageSquareOff } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { askWithTokens } from "@/components/api";
import { useAboveKeyboard } from "@/components/chat/use-above-keyboard";
import { readsList } from "@/components/queries";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { parseTheme } from "@/components/ui/theme";
import { useInBrowser } from "@/components/ui/use-in-browser";
import type { ChatWorkflow } from "@/lib/features/conversations/views";
import { EmbeddedChat } from "./embedded-chat";
import { FrameHeader } from "./frame-header";
import { closeFrame } from "./host-page";
import { type Identity, tokensFromHost } from "./tokens";

interface EmbedScreenProps {
  projectId: string;
  workflowId: string;
  fileBytes: number;
}

/** The page that other sites frame. */
export function EmbedScreen(props: EmbedScreenProps): ReactNode {
  return (
    <main className="flex h-[var(--frame-height,100dvh)] flex-col">
      {useInBrowser() && <Frame {...props} />}
    </main>
  );
}

function Frame({ projectId, workflowId, fileBytes }: EmbedScreenProps): ReactNode {
  const user = useHostsUser(workflowId);
  const { data, error, refetch } = useQuery({
    queryKey: ["embedded-workflow"],
    queryFn: readsList<ChatWorkflow>(`/projects/${projectId}/chat-workflows`),
  });
  const workflow = data?.[0];
  useAboveKeyboard();
  useEffect(() => {
    const theme = new URLSearchParams(location.search).get("theme") ?? undefined;
    document.documentElement.dataset.theme = parseTheme(theme);
    addEventListener("keydown", closeOnEscape);
    return () => removeEventListener("keydown", closeOnEscape);
  }, []);

  if (user && workflow) {
    const userId = `${workflowId}:${user.name}`;
    const setting = {
      projectId,
      userId,
      canBuild: false,
      fileBytes: user.isVisitor ? 0 : fileBytes,
    };
    return <EmbeddedChat key={userId} setting={setting} workflow={workflow} />;
  }
  return (
    <>
      <FrameHeader title="Chat" />
      <div className="p-4">
        {error && (
          <LoadError title="The chat could not be opened" error={error} onRetry={refetch} />
        )}
        {!error && !data && <SkeletonRows rows={3} />}
        {!error && data && (
          <EmptyState icon={MessageSquareOff} title="This chat is not open to you" />
        )}
      </div>
    </>
  );
}

/** Null until the site has answered. When it names somebody else, nothing that was read is kept. */
function useHostsUser(workflowId: string): Identity | null {
  const queryClient = useQueryClient();
  const [user, setUser] = useState<Identity | null>(null);
  // Before the first request, which an effect would come too late for.
  useState(() => {
    let isFirst = true;
    const onUser = (next: Identity): void => {
      if (!isFirst) void queryClient.resetQueries();
      isFirst = false;
      setUser(next);
    };
    askWithTokens(tokensFromHost(workflowId, onUser));
  });
  return user;
}

/** A dialog or a menu that closes on the key has prevented its default. */
function closeOnEscape({ key, defaultPrevented, isComposing }: KeyboardEvent): void {
  if (key === "Escape" && !defaultPrevented && !isComposing) closeFrame();
}
