"use client";

import {
  Folder,
  KeyRound,
  KeySquare,
  type LucideIcon,
  Mail,
  Plug,
  ScrollText,
  User,
  Workflow,
} from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { Select } from "@/components/ui/select";
import { RelativeTime } from "@/components/ui/time";
import type { AuditEntryView } from "@/lib/platform/access/member-views";
import { noteOf, predicateOf } from "./audit-sentence";

const THINGS: { value: string; label: string; icon: LucideIcon }[] = [
  { value: "", label: "All changes", icon: ScrollText },
  { value: "workflow", label: "Workflows", icon: Workflow },
  { value: "member", label: "Members", icon: User },
  { value: "invitation", label: "Invitations", icon: Mail },
  { value: "key", label: "Keys", icon: KeySquare },
  { value: "credential", label: "Credentials", icon: KeyRound },
  { value: "connection", label: "Models", icon: Plug },
];

interface AuditLogProps {
  projectId: string;
  /** The thing that the log is narrowed to, or empty. */
  action: string;
  isNewest: boolean;
  entries: AuditEntryView[];
  nextCursor: string | null;
}

export function AuditLog(props: AuditLogProps): ReactNode {
  const { projectId, action, isNewest, entries, nextCursor } = props;
  const router = useRouter();

  function address(filters: { action: string; cursor?: string }): string {
    const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
    return settingsAddress(projectId, "audit-log") + (query.size > 0 ? `?${query}` : "");
  }

  return (
    <Page>
      <PageHeader
        title="Audit log"
        description="Who published what, and who changed members, keys, credentials and models. Newest first."
        actions={
          <Select
            aria-label="Show"
            className="w-40"
            value={action}
            onValueChange={(next) => router.push(address({ action: next }))}
            options={THINGS}
          />
        }
      />
      {entries.length === 0 ? (
        <EmptyState
          className="card"
          icon={ScrollText}
          title={action ? "No such changes yet" : "No changes yet"}
          description="Each is recorded as it is made, and cannot be edited."
        />
      ) : (
        <ol aria-label="Changes" className="divide-y card">
          {entries.map((entry) => (
            <EntryRow key={entry.id} entry={entry} />
          ))}
        </ol>
      )}
      {(!isNewest || nextCursor) && (
        <nav aria-label="Pages" className="mt-4 flex justify-center gap-2">
          {!isNewest && <ButtonLink href={address({ action })}>Newest</ButtonLink>}
          {nextCursor && (
            <ButtonLink href={address({ action, cursor: nextCursor })}>Older</ButtonLink>
          )}
        </nav>
      )}
    </Page>
  );
}

function EntryRow({ entry }: { entry: AuditEntryView }): ReactNode {
  const Icon = THINGS.find(({ value }) => entry.action.startsWith(`${value}.`))?.icon ?? Folder;
  const [before, after] = predicateOf(entry);
  const note = noteOf(entry);
  return (
    <li className="flex items-start gap-3 px-4 py-2.5">
      <Icon aria-hidden className="mt-0.75 size-3.5 shrink-0 text-ink-faint" />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="text-ink-muted first-letter:uppercase">
          <span className="font-medium text-ink">{entry.actor.name}</span>{" "}
          {entry.actor.kind === "key" && <Badge className="mr-1">key</Badge>}
          {before}
          {after !== undefined && (
            <span className="font-medium text-ink"> {entry.subject.name}</span>
          )}
          {after}.
        </p>
        {note && <p className="text-xs text-ink-faint">{note}</p>}
      </div>
      <RelativeTime time={entry.created_at} className="text-xs/5 text-ink-faint" />
    </li>
  );
}
