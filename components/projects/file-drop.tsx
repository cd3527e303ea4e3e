import { FileUp } from "lucide-react";
import { type ChangeEvent, type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";

interface FileDropProps {
  pending: boolean;
  onPick: (files: File[]) => void;
}

export function FileDrop({ pending, onPick }: FileDropProps): ReactNode {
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
      <p className="font-medium">Drop files here, or click to choose them</p>
      <p className="text-xs text-ink-faint">YAML or JSON, or a zip of them</p>
      <input
        type="file"
        multiple
        autoFocus
        aria-label="Workflow files"
        accept=".json,.yaml,.yml,.zip"
        className="absolute inset-0 size-full cursor-pointer opacity-0"
        onChange={pick}
        onDragEnter={() => setDragging(true)}
        onDragLeave={() => setDragging(false)}
        onDrop={() => setDragging(false)}
      />
    </div>
  );
}
