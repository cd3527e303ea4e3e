import { Cpu, KeyRound, Plug } from "lucide-react";
import type { ReactNode } from "react";
import { reportAction } from "@/components/report-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { ConnectionView } from "@/lib/projects/settings-views";
import { updateConnectionAction } from "@/lib/server/actions/connections";

interface ConnectionRowProps {
  connection: ConnectionView;
  canManage: boolean;
  menu: ReactNode;
}

export function ConnectionRow({ connection, canManage, menu }: ConnectionRowProps): ReactNode {
  const offline = connection.api === "offline";
  const Icon = offline ? Cpu : Plug;

  function makeDefault(): void {
    const call = updateConnectionAction(connection.id, { default: true });
    void reportAction(call, `“${connection.name}” is now the default.`);
  }

  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <span className="flex size-8 shrink-0 items-center justify-center rounded-md bg-muted text-ink-muted">
        <Icon aria-hidden className="size-4" />
      </span>
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-2">
          <span className="truncate font-medium">{connection.name}</span>
          {connection.default && <Badge tone="accent">Default</Badge>}
          {connection.has_api_key && (
            <Badge>
              <KeyRound aria-hidden />
              Key saved
            </Badge>
          )}
        </div>
        <p className="text-xs wrap-anywhere text-ink-faint">
          {offline
            ? "Built in, and not a language model: it picks workflows by matching words."
            : `${connection.model} · ${connection.base_url}`}
        </p>
      </div>
      {canManage && !connection.default && (
        <Button size="sm" onClick={makeDefault}>
          Make default
        </Button>
      )}
      {menu}
    </li>
  );
}
