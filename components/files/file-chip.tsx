"use client";

import { Download, File, FileSpreadsheet, FileText, FileX, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { IconButton } from "@/components/ui/icon-button";
import { Popover } from "@/components/ui/popover";
import { Spinner } from "@/components/ui/spinner";
import type { FileValue } from "@/lib/core/file";
import type { FileView } from "@/lib/files/stored/views";
import { formatSize, summaryOf, troublesOf } from "@/lib/files/stored/wording";
import { FileImage, FileLink } from "./file-content";
import { useFile } from "./queries";
import { ReadingView } from "./reading-view";

const ICONS = { document: FileText, table: FileSpreadsheet, unreadable: FileX };

interface FileChipProps {
  file: FileValue;
  /** Takes the place of the download button. */
  onRemove?: () => void;
  className?: string;
  /** Shown before its button. */
  children?: ReactNode;
}

/** Opens what was understood of the file. Once the server has answered, only its word is shown. */
export function FileChip({ file, onRemove, className, children }: FileChipProps): ReactNode {
  const { data: view, error } = useFile(file.id);
  const { name, size } = view ?? file;
  const isGone = error instanceof ApiError && error.status === 404;
  const fault = isGone ? "This file was deleted, or is not yours to see." : error?.message;
  const trouble = view ? troublesOf(view.reading)[0]?.message : fault;
  const troubleTone = view?.reading.kind === "unreadable" ? "text-danger" : "text-warning";
  const trigger = (
    <button
      type="button"
      className="flex min-w-0 flex-1 items-center gap-2 rounded-md p-1.5 text-left hover:bg-subtle"
    >
      <Thumbnail view={view} />
      <span className="min-w-0 text-xs">
        <span className="block truncate font-medium">{name}</span>
        <span className="block truncate text-ink-faint">
          {formatSize(size)}
          {view && ` · ${summaryOf(view.reading)}`}
        </span>
        {trouble && (
          <span className={cn("flex items-center gap-1", troubleTone)}>
            <TriangleAlert aria-hidden className="size-3 shrink-0" />
            <span className="truncate">{trouble}</span>
          </span>
        )}
      </span>
    </button>
  );
  return (
    <div
      className={cn(
        "flex w-72 max-w-full min-w-0 items-center rounded-lg border bg-surface pr-1 font-sans text-ink",
        className,
      )}
    >
      <Popover
        trigger={trigger}
        label={`What was read from ${name}`}
        align="start"
        className="flex w-[min(32rem,calc(100vw-1rem))] flex-col gap-3"
      >
        <div className="flex items-start justify-between gap-3">
          <p className="min-w-0 pt-1 font-medium wrap-anywhere">{name}</p>
          {!isGone && (
            <Button asChild size="sm">
              <FileLink file={{ ...file, name }}>
                <Download />
                Download
              </FileLink>
            </Button>
          )}
        </div>
        {view && <Contents view={view} />}
        {!view && (fault ? <Callout tone="danger">{fault}</Callout> : <Spinner label="Reading" />)}
      </Popover>
      {children}
      {onRemove ? (
        <IconButton label={`Remove ${name}`} size="sm" onClick={onRemove}>
          <X />
        </IconButton>
      ) : (
        !isGone && (
          <Button asChild variant="ghost" size="sm" className="w-7 px-0">
            <FileLink file={{ ...file, name }} aria-label={`Download ${name}`}>
              <Download />
            </FileLink>
          </Button>
        )
      )}
    </div>
  );
}

function Contents({ view }: { view: FileView }): ReactNode {
  return (
    <>
      {view.reading.kind === "image" && (
        <FileImage
          fileId={view.id}
          alt={view.name}
          className="max-h-72 self-start rounded-md border object-contain"
        />
      )}
      <ReadingView reading={view.reading} />
    </>
  );
}

function Thumbnail({ view }: { view: FileView | undefined }): ReactNode {
  const frame = "size-8 shrink-0 rounded-md bg-muted";
  const kind = view?.reading.kind;
  if (view && kind === "image")
    return <FileImage fileId={view.id} alt="" className={cn(frame, "object-cover")} />;
  const Icon = kind && kind !== "image" ? ICONS[kind] : File;
  return (
    <span className={cn(frame, "flex items-center justify-center text-ink-muted")}>
      <Icon aria-hidden className="size-4" />
    </span>
  );
}
