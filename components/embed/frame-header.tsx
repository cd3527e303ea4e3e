import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { closeFrame } from "./host-page";

export function FrameHeader({
  title,
  children,
}: {
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex h-12 shrink-0 items-center gap-0.5 border-b bg-surface pr-2 pl-4">
      <h1 className="min-w-0 flex-1 truncate text-base font-semibold">{title}</h1>
      {children}
      <IconButton label="Close the chat" onClick={closeFrame}>
        <X />
      </IconButton>
    </div>
  );
}
