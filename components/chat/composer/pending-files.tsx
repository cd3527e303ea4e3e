import { RotateCcw, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { FileChip } from "@/components/files/file-chip";
import { IconButton } from "@/components/ui/icon-button";
import { Spinner } from "@/components/ui/spinner";
import type { UnsentStore, Upload } from "./unsent";

interface PendingFilesProps {
  unsent: UnsentStore;
  onRetry: (files: File[]) => void;
}

export function PendingFiles({ unsent, onRetry }: PendingFilesProps): ReactNode {
  const files = useStore(unsent, (state) => state.files);
  const uploads = useStore(unsent, (state) => state.uploads);
  if (files.length + uploads.length === 0) return null;
  return (
    <ul
      aria-label="Files to send"
      className="relative flex max-h-[25dvh] flex-wrap items-start gap-1.5 overflow-y-auto p-2 pb-0.5"
    >
      {files.map((file) => (
        <li key={file.id} className="max-w-full">
          <FileChip
            file={file}
            onRemove={() => unsent.setState({ files: files.filter((other) => other !== file) })}
          />
        </li>
      ))}
      {uploads.map((upload) => (
        <UploadChip key={upload.key} upload={upload} onRetry={onRetry} />
      ))}
    </ul>
  );
}

type UploadChipProps = Pick<PendingFilesProps, "onRetry"> & { upload: Upload };

function UploadChip({ upload, onRetry }: UploadChipProps): ReactNode {
  const { file, progress, error, cancel } = upload;
  return (
    <li className="flex w-72 max-w-full items-center rounded-lg border p-1.5 pr-1 text-xs">
      <span className="mr-2 flex size-8 shrink-0 items-center justify-center rounded-md bg-muted text-ink-muted">
        {error ? <TriangleAlert aria-hidden className="size-4 text-danger" /> : <Spinner />}
      </span>
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{file.name}</p>
        {error ? (
          <p role="alert" className="wrap-anywhere text-danger">
            {error} Remove it to send without it.
          </p>
        ) : (
          <p className="text-ink-faint tabular-nums">
            {progress < 1 ? `Uploading, ${Math.floor(progress * 100)}%` : "Reading…"}
          </p>
        )}
      </div>
      {error && (
        <IconButton
          label={`Upload ${file.name} again`}
          size="sm"
          onClick={() => {
            cancel();
            onRetry([file]);
          }}
        >
          <RotateCcw />
        </IconButton>
      )}
      <IconButton label={`Remove ${file.name}`} size="sm" onClick={cancel}>
        <X />
      </IconButton>
    </li>
  );
}
