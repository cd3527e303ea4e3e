"use client";

import { useIsMutating, useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useParams } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { FieldError, useFieldControl } from "@/components/ui/field";
import { Spinner } from "@/components/ui/spinner";
import type { FileValue } from "@/lib/core/file";
import { isImage } from "@/lib/files/formats/formats";
import { FileChip } from "./file-chip";
import { uploadFile } from "./upload-file";
import { useFileDrop } from "./use-file-drop";

const PICKING = { mutationKey: ["pick-file"] };
const IMAGE_TYPES = "image/png,image/jpeg,image/gif,image/webp";

/** A form must not be sent while one of its files is on the way. */
export function useIsUploading(): boolean {
  return useIsMutating(PICKING) > 0;
}

interface FilePickerProps {
  value: FileValue | undefined;
  onChange: (file: FileValue | undefined) => void;
  imagesOnly: boolean;
}

/** The control of a `Field` that takes one file, chosen or dropped. It uploads at once. */
export function FilePicker({ value, onChange, imagesOnly }: FilePickerProps): ReactNode {
  const { projectId } = useParams<{ projectId: string }>();
  const { "aria-required": required, ...control } = useFieldControl();
  const [progress, setProgress] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const going = useRef<AbortController>(null);
  useEffect(() => () => going.current?.abort(), []);

  const upload = useMutation({
    ...PICKING,
    mutationFn: async (file: File): Promise<FileValue> => {
      going.current?.abort();
      const { signal } = (going.current = new AbortController());
      setProgress(0);
      const options = { signal, onProgress: setProgress };
      const { id, name, media_type, size } = await uploadFile(projectId, file, options);
      if (!imagesOnly || isImage(media_type)) return { id, name, media_type, size };
      throw new Error(`${name} is not a PNG, JPEG, GIF or WebP image.`);
    },
    // At once, or a second upload that ends before the next render would write over this one.
    onSuccess: (file) => flushSync(() => onChange(file)),
  });

  const { isOver, handlers } = useFileDrop(([file]) => file && upload.mutate(file));

  function cancel(): void {
    going.current?.abort();
    upload.reset();
  }

  function remove(): void {
    onChange(undefined);
    input.current?.focus();
  }

  const zone = "flex min-h-11.5 items-center gap-2 rounded-lg border px-3 text-ink-muted";
  return (
    <div
      {...handlers}
      className="relative flex flex-col gap-1.5 [&>input:focus-visible+*]:outline-2 [&>input:focus-visible+*]:outline-accent-ink"
    >
      <input
        {...control}
        ref={input}
        type="file"
        required={required && !value}
        accept={imagesOnly ? IMAGE_TYPES : undefined}
        className="peer sr-only"
        onChange={({ target }) => {
          if (target.files?.[0]) upload.mutate(target.files[0]);
          target.value = "";
        }}
      />
      {upload.isPending ? (
        <div className={cn(zone, "pr-1.5")}>
          <Spinner />
          <span role="status" className="min-w-0 flex-1 truncate">
            {progress < 1 ? "Uploading" : "Reading"} {upload.variables.name}
          </span>
          {progress < 1 && <span className="tabular-nums">{Math.floor(progress * 100)}%</span>}
          <Button variant="ghost" size="sm" onClick={cancel}>
            Cancel
          </Button>
        </div>
      ) : value ? (
        <FileChip
          file={value}
          onRemove={remove}
          className={cn("w-full", isOver && "border-accent-ink")}
        />
      ) : (
        <div
          onClick={() => input.current?.click()}
          className={cn(
            zone,
            "cursor-pointer justify-center border-dashed border-line-strong peer-aria-invalid:border-danger hover:bg-subtle",
            isOver && "border-accent-ink bg-accent-soft",
          )}
        >
          <Upload aria-hidden className="size-3.5" />
          Choose {imagesOnly ? "an image" : "a file"}, or drop it here
        </div>
      )}
      {upload.error && <FieldError>{upload.error.message}</FieldError>}
    </div>
  );
}
