import { Cpu } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Callout } from "./callout";

interface OfflinePlannerNoticeProps {
  projectId: string;
  className?: string;
}

export function OfflinePlannerNotice({
  projectId,
  className,
}: OfflinePlannerNoticeProps): ReactNode {
  return (
    <Callout icon={Cpu} className={className}>
      The offline planner is not a language model: it picks workflows by matching words.{" "}
      <Link href={`/projects/${projectId}/settings/models`} className="link">
        Connect a model
      </Link>
    </Callout>
  );
}
