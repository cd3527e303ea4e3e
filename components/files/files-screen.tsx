"use client";

import { Files, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { runAddress } from "@/components/addresses";
import { reportAction } from "@/components/report-action";
import { Confirm } from "@/components/ui/confirm";
import { IconButton } from "@/components/ui/icon-button";
import { Link } from "@/components/ui/link";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { PagedList } from "@/components/ui/paged-list";
import { RelativeTime } from "@/components/ui/time";
import type { FileListItem } from "@/lib/files/stored/views";
import type { Role } from "@/lib/platform/access/actor";
import { deleteFileAction } from "@/lib/server/actions/files";
import { FileChip } from "./file-chip";
import { useFileList, useForgetFile } from "./queries";

interface FilesScreenProps {
  projectId: string;
  /** Admins see everybody's files, and others their own. */
  role: Role;
}

export function FilesScreen({ projectId, role }: FilesScreenProps): ReactNode {
  const list = useFileList(projectId);
  const forget = useForgetFile(projectId);
  const [doomed, setDoomed] = useState<FileListItem>();

  return (
    <Page>
      <PageHeader
        title="Files"
        description={
          role === "admin"
            ? "What was uploaded to this project, and what its runs have made."
            : "What you have uploaded, and what your runs have made."
        }
      />
      <PagedList
        label="Files"
        list={list}
        empty={{
          icon: Files,
          title: "No files yet",
          description:
            "Drop a document or a spreadsheet into a chat, or give one to a workflow, and it will show here.",
        }}
      >
        {(file) => (
          <li key={file.id} className="flex items-center gap-1 py-1.5 pr-3 pl-2">
            <FileChip file={file} className="w-auto flex-1 border-0 pr-0">
              <span className="mx-3 shrink-0 text-right text-xs text-ink-faint max-sm:hidden">
                <span className="block max-w-56 truncate text-ink-muted">
                  {file.execution_id && role !== "member" ? (
                    <Link className="link" href={runAddress(projectId, file.execution_id)}>
                      From a run
                    </Link>
                  ) : (
                    originOf(file)
                  )}
                </span>
                <RelativeTime time={file.created_at} />
              </span>
            </FileChip>
            <IconButton label={`Delete ${file.name}`} size="sm" onClick={() => setDoomed(file)}>
              <Trash2 />
            </IconButton>
          </li>
        )}
      </PagedList>
      <Confirm
        open={doomed !== undefined}
        onOpenChange={() => setDoomed(undefined)}
        title={`Delete ${doomed?.name}?`}
        description="Runs and conversations keep what was said about it, but can no longer open it. This cannot be undone."
        confirmLabel="Delete"
        onConfirm={() =>
          doomed && reportAction(deleteFileAction(doomed.id), () => forget(doomed.id))
        }
      />
    </Page>
  );
}

function originOf({ execution_id, user_name, user_id }: FileListItem): string {
  if (execution_id) return "From a run";
  return user_name ?? (user_id ? `For ${user_id}` : "Uploaded with a key");
}
