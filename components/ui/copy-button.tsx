"use client";

import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { IconButton } from "./icon-button";
import { toast } from "./toast";

const CONFIRMATION_MS = 1500;

interface CopyButtonProps {
  /** A function, when the text is costly to make. */
  text: string | (() => string);
  label?: string;
  icon?: LucideIcon;
  className?: string;
}

export function CopyButton(props: CopyButtonProps): ReactNode {
  const { text, label = "Copy", icon: Icon = Copy, className } = props;
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    if (await writeClipboard(typeof text === "string" ? text : text())) setCopied(true);
    else toast.error("The browser refused to copy. Select the text and copy it by hand.");
  }

  return (
    <IconButton
      label={copied ? "Copied" : label}
      size="sm"
      className={className}
      onClick={() => void copy()}
    >
      {copied ? <Check className="text-success" /> : <Icon />}
    </IconButton>
  );
}

async function writeClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP to another machine has no navigator.clipboard.
    const fill = (event: ClipboardEvent): void => {
      event.preventDefault();
      event.clipboardData?.setData("text/plain", text);
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}
