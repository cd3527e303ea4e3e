"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./icon-button";

const ADDRESS_KEPT_MS = 60_000;

interface DownloadButtonProps {
  label: string;
  fileName: string;
  text: () => string;
}

export function saveFile(fileName: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_KEPT_MS);
}

export function DownloadButton({ fileName, text, ...props }: DownloadButtonProps): ReactNode {
  return (
    <IconButton size="sm" onClick={() => saveFile(fileName, text())} {...props}>
      <Download />
    </IconButton>
  );
}
