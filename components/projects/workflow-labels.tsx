import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { editorAddress } from "@/components/addresses";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import type { WorkflowSummary } from "@/lib/projects/views";

/** The groups that a workflow is kept to, and its tags. */
export function WorkflowLabels({
  groups,
  tags,
}: Pick<WorkflowSummary, "groups" | "tags">): ReactNode {
  if (groups.length + tags.length === 0) return null;
  return (
    <div className="mt-1 flex flex-wrap gap-1 overflow-hidden">
      {groups.length > 0 && (
        <Badge tone="warning">
          <Lock aria-hidden />
          Only {groups.join(", ")}
        </Badge>
      )}
      {tags.map((tag) => (
        <Badge key={tag}>{tag}</Badge>
      ))}
    </div>
  );
}

/** Where the search found its text. Each opens the editor on that node. */
export function NodeMatches({ workflow }: { workflow: WorkflowSummary }): ReactNode {
  return workflow.matches?.map(({ node_id, excerpt, in_draft }, index) => (
    <Link
      key={index}
      href={editorAddress(workflow.project_id, workflow.id, (in_draft && node_id) || undefined)}
      className="relative block truncate rounded-xs text-xs/6 text-ink-muted hover:underline"
    >
      {node_id ?? "Settings"}
      {!in_draft && " (published version)"}: <span className="font-mono">{excerpt}</span>
    </Link>
  ));
}
