import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import {
  DropdownMenu,
  MenuLabel,
  MenuRadioGroup,
  MenuRadioItem,
} from "@/components/ui/dropdown-menu";
import type { ChatWorkflow } from "@/lib/features/conversations/views";

interface WorkflowPickerProps {
  workflows: ChatWorkflow[];
  current: Pick<ChatWorkflow, "id" | "name">;
  onPick: (workflowId: string) => void;
}

export function WorkflowPicker({ workflows, current, onPick }: WorkflowPickerProps): ReactNode {
  const trigger = (
    <Button variant="ghost" className="max-w-64 min-w-0 shrink px-2 text-ink">
      <span className="sr-only">Workflow: </span>
      <span className="truncate">{current.name}</span>
      <ChevronDown className="text-ink-faint" />
    </Button>
  );
  return (
    <DropdownMenu trigger={trigger} align="start" className="min-w-64">
      <MenuLabel>Start a conversation with</MenuLabel>
      <MenuRadioGroup value={current.id} onValueChange={onPick}>
        {workflows.map(({ id, name, helper }) => (
          <MenuRadioItem key={id} value={id}>
            <span className="truncate">{name}</span>
            {helper && <span className="text-xs text-ink-faint">helper</span>}
          </MenuRadioItem>
        ))}
      </MenuRadioGroup>
    </DropdownMenu>
  );
}
