import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { runAddress, runListAddress } from "@/components/addresses";
import { Link } from "@/components/ui/link";
import type { TracedRun } from "../loaded-run";

/** Each run above this one opens on the call that leads down to it. */
export function Breadcrumb({ run }: { run: TracedRun }): ReactNode {
  const { ancestors, project_id: projectId } = run;
  return (
    <nav aria-label="Breadcrumb" className="min-w-0 shrink-0">
      <ol className="flex flex-wrap items-center gap-1.5">
        <Crumb href={runListAddress(projectId)} label="Runs" />
        {ancestors.map(({ id, workflow_name }, index) => (
          <Crumb
            key={id}
            href={runAddress(projectId, id, (ancestors[index + 1] ?? run).id)}
            label={workflow_name}
          />
        ))}
      </ol>
    </nav>
  );
}

function Crumb({ href, label }: { href: string; label: string }): ReactNode {
  return (
    <li className="flex items-center gap-1.5">
      <Link
        href={href}
        title={label}
        className="max-w-36 truncate rounded-xs text-base/6 text-ink-muted hover:text-ink"
      >
        {label}
      </Link>
      <ChevronRight aria-hidden className="size-3.5 text-ink-faint" />
    </li>
  );
}
