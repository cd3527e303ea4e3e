import { FolderUp, Upload } from "lucide-react";
import { type ChangeEvent, type ReactNode, useRef, useState } from "react";
import { useFileDrop } from "@/components/files/use-file-drop";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";
import { toast } from "@/components/ui/toast";
import { messageOf } from "@/lib/core/errors";
import { counted } from "@/lib/files/stored/wording";
import { GroupsField } from "./groups";
import { chosenFiles, droppedFiles, useUploads } from "./use-uploads";

const MOST_LISTED = 10;

export function AddDocuments({ collectionId }: { collectionId: string }): ReactNode {
  const { send, sent, total, refused, retry } = useUploads(collectionId);
  const [groups, setGroups] = useState<string[]>([]);
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const { isOver, handlers } = useFileDrop((_files, transfer) => {
    droppedFiles(transfer).then(
      (dropped) => send(dropped, groups),
      (error: unknown) => toast.error(`The folder could not be read: ${messageOf(error)}`),
    );
  });

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    send(chosenFiles(target.files), groups);
    target.value = "";
  }

  return (
    <section aria-label="Add documents" className="flex flex-col gap-3">
      <div
        {...handlers}
        className={cn(
          "flex flex-wrap items-end gap-4 rounded-xl border border-dashed border-line-strong p-4",
          isOver && "border-accent bg-accent-soft",
        )}
      >
        <div className="min-w-56 flex-1">
          <p className="font-medium">Drop files or a folder here</p>
          <p className="text-xs text-ink-faint">
            PDF, Word, PowerPoint, Excel, OpenDocument, HTML, mail or text. A file replaces the one
            at its path.
          </p>
          <div className="mt-3 flex flex-wrap items-center gap-2">
            <Button onClick={() => files.current?.click()}>
              <Upload />
              Choose files
            </Button>
            <Button onClick={() => folder.current?.click()}>
              <FolderUp />
              Choose a folder
            </Button>
            {total > 0 && (
              <span role="status" className="flex items-center gap-2 text-ink-muted">
                <Spinner className="size-3.5" />
                Sending {sent + 1} of {total}
              </span>
            )}
          </div>
        </div>
        <GroupsField
          label="Keep them to groups"
          className="w-56"
          groups={groups}
          onChange={setGroups}
        />
        <input ref={files} type="file" multiple hidden aria-label="Files" onChange={choose} />
        <input
          ref={folder}
          type="file"
          hidden
          aria-label="Folder"
          {...{ webkitdirectory: "" }}
          onChange={choose}
        />
      </div>
      {refused.length > 0 && (
        <Callout
          tone="danger"
          title={`${counted(refused.length, "file")} could not be sent`}
          action={
            <Button size="sm" onClick={retry}>
              Send again
            </Button>
          }
        >
          {refused.slice(0, MOST_LISTED).map(({ path, message }, index) => (
            <p key={index} className="wrap-anywhere">
              {path}: {message}
            </p>
          ))}
        </Callout>
      )}
    </section>
  );
}
