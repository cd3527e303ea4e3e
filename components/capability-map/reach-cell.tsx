import {
  Ban,
  Check,
  CircleDashed,
  type LucideIcon,
  Minus,
  PowerOff,
  UserCheck,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Popover } from "@/components/ui/popover";
import type { Tone } from "@/components/ui/tone";
import { isCallable } from "@/lib/ai/capabilities/discovery";
import type { Reach } from "@/lib/ai/capabilities/views";
import { type Pairing, Remedy } from "./remedy";

const LOOKS: Record<Reach, [short: string, tone: Tone, icon: LucideIcon]> = {
  callable: ["Callable", "success", Check],
  "needs approval": ["Approval", "success", UserCheck],
  "this workflow": ["Itself", "neutral", Minus],
  "not published": ["Draft", "neutral", CircleDashed],
  "not in this node's tags": ["No tag", "neutral", PowerOff],
  "not open to this user": ["Groups", "warning", Ban],
  "disabled on this node": ["Off", "neutral", PowerOff],
  "not offered to agents": ["Closed", "warning", Ban],
  "contains a human task": ["Has task", "warning", Ban],
  "contains an orchestrator": ["Has agent", "warning", Ban],
  "already in the call chain": ["Loop", "warning", Ban],
  "invalid snapshot": ["Invalid", "danger", Ban],
  "capabilities disabled": ["No calls", "warning", PowerOff],
  "over capability cap": ["Over cap", "warning", Ban],
};

export function ReachBadge({ reach, isShort }: { reach: Reach; isShort?: boolean }): ReactNode {
  const [short, tone, Icon] = LOOKS[reach];
  return (
    <Badge tone={tone}>
      <Icon aria-hidden />
      <span className="first-letter:uppercase">{isShort ? short : reach}</span>
    </Badge>
  );
}

/** A cell of the grid, where there is room for a word: the reason and its remedy are a click away. */
export function ReachCell({ reach, ...pairing }: Pairing & { reach: Reach }): ReactNode {
  const badge = <ReachBadge reach={reach} isShort />;
  if (isCallable(reach)) return badge;
  const question = `Why ${pairing.agent.workflow_name} cannot call ${pairing.workflow.name}`;
  const trigger = (
    <button
      type="button"
      aria-label={`${LOOKS[reach][0]}. ${question}`}
      className="flex h-6 items-center rounded-md hover:underline"
    >
      {badge}
    </button>
  );
  return (
    <Popover trigger={trigger} label={question} className="space-y-2">
      <p className="font-medium wrap-anywhere">{question}</p>
      <ReachBadge reach={reach} />
      <Remedy reason={reach} {...pairing} />
    </Popover>
  );
}
