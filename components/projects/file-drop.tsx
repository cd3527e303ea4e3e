import { FileUp } from "lucide-react";
import { type ChangeEvent, type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";

interface FileDropProps {
  label: string;
  prompt: string;
  hint: string;
  accept: string;
  multiple?: boolean;
  pending: boolean;
  onPick: (files: File[]) => void;
}

export function FileDrop({
  label,
  prompt,
  hint,
  accept,
  multiple,
  pending,
  onPick,
}: FileDropProps): ReactNode {
  const [dragging, setDragging] = useState(false);

  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    const files = [...(target.files ?? [])];
    // So that the same file can be picked again once it is mended.
    target.value = "";
    if (files.length > 0 && !pending) onPick(files);
  }

  return (
    <div
      className={cn(
        "relative flex flex-col items-center gap-1 rounded-lg border border-dashed border-line-strong px-4 py-9 text-center outline-accent-ink hover:bg-subtle has-focus-visible:outline-2",
        dragging && "border-accent-ink bg-accent-soft",
      )}
    >
      {pending ? (
        <Spinner label="Reading" className="mb-1 size-5" />
      ) : (
        <FileUp aria-hidden className="mb-1 size-5 text-ink-faint" />
      )}
      <p className="font-medium wrap-anywhere">{prompt}</p>
      <p className="text-xs text-ink-faint">{hint}</p>
      <input
        type="file"
        multiple={multiple}
        autoFocus
        aria-label={label}
        accept={accept}
        className="absolute inset-0 size-full cursor-pointer opacity-0"
        onChange={pick}
        onDragEnter={() => setDragging(true)}
        onDragLeave={() => setDragging(false)}
        onDrop={() => setDragging(false)}
      />
    </div>
  );
}
