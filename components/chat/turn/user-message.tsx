import type { ReactNode } from "react";
import { FileChip } from "@/components/files/file-chip";
import type { Message } from "../composer/unsent";

export function UserMessage({ text, files }: Message): ReactNode {
  return (
    <div className="flex flex-col items-end gap-1.5 pl-8 sm:pl-20">
      <span className="sr-only">You said:</span>
      {files.length > 0 && (
        <ul aria-label="Attachments" className="flex max-w-full flex-wrap justify-end gap-1.5">
          {files.map((file) => (
            <li key={file.id} className="max-w-full">
              <FileChip file={file} />
            </li>
          ))}
        </ul>
      )}
      {text && (
        <p className="max-w-full rounded-2xl bg-muted px-3.5 py-2 text-base wrap-anywhere whitespace-pre-wrap">
          {text}
        </p>
      )}
    </div>
  );
}
