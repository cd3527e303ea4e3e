"use client";

import { Cpu } from "lucide-react";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { useOwnRole } from "@/components/shell/own-role";
import { Callout } from "./callout";
import { Link } from "./link";

interface OfflinePlannerNoticeProps {
  projectId: string;
  className?: string;
}

export function OfflinePlannerNotice({
  projectId,
  className,
}: OfflinePlannerNoticeProps): ReactNode {
  const canConnect = useOwnRole() === "admin";
  return (
    <Callout icon={Cpu} className={className}>
      The offline planner is not a language model: it picks workflows by matching words.{" "}
      {canConnect && (
        <Link href={settingsAddress(projectId, "models")} className="link">
          Connect a model
        </Link>
      )}
    </Callout>
  );
}
