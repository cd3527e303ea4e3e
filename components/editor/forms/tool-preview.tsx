import { ArrowUpRight, Eye } from "lucide-react";
import type { ReactNode } from "react";
import { editorAddress } from "@/components/addresses";
import { Button } from "@/components/ui/button";
import { JsonView } from "@/components/ui/json-view";
import { ButtonLink } from "@/components/ui/link";
import { Popover } from "@/components/ui/popover";
import type { Candidate } from "@/lib/ai/capabilities/views";
import { useEditor } from "../editor-context";

/** Shows a published workflow's tool exactly as the model gets it. */
export function ToolPreview({ candidate }: { candidate: Candidate }): ReactNode {
  const { projectId } = useEditor();
  const { workflow_id, workflow_name, published } = candidate;
  if (!published?.tool) return null;
  const label = `${workflow_name}, as the model sees it`;
  const trigger = (
    <Button
      variant="ghost"
      size="sm"
      aria-label={label}
      title="As the model sees it"
      className="w-7 px-0"
    >
      <Eye />
    </Button>
  );
  return (
    <Popover trigger={trigger} label={label} side="left" align="center" className="w-112 space-y-2">
      <div className="flex items-center justify-between gap-3">
        <p className="font-medium">As the model sees version {published.version}</p>
        <ButtonLink variant="ghost" size="sm" href={editorAddress(projectId, workflow_id)}>
          Open the workflow
          <ArrowUpRight />
        </ButtonLink>
      </div>
      <JsonView value={published.tool} openDepth={6} />
    </Popover>
  );
}
