"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./icon-button";

const ADDRESS_KEPT_MS = 60_000;

interface DownloadButtonProps {
  label: string;
  fileName: string;
  text: () => string;
  className?: string;
}

export function saveText(fileName: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_KEPT_MS);
}

export function DownloadButton({ fileName, text, ...props }: DownloadButtonProps): ReactNode {
  return (
    <IconButton size="sm" onClick={() => saveText(fileName, text())} {...props}>
      <Download />
    </IconButton>
  );
}
