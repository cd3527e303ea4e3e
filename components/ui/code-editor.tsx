"use client";

import { Maximize2 } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { cn } from "./cn";
import type { CodeViewProps } from "./code-editor-view";
import { Dialog } from "./dialog";
import { useFieldControl } from "./field";
import { IconButton } from "./icon-button";
import { Skeleton } from "./skeleton";

const CodeView = lazy(() => import("./code-editor-view"));

const FRAME_STYLE =
  "min-w-0 rounded-md border border-line-strong bg-surface has-aria-invalid:border-danger " +
  "focus-within:border-accent-ink focus-within:outline-3 focus-within:outline-accent/20";

interface CodeEditorProps extends Omit<CodeViewProps, "attributes" | "autoFocus"> {
  /** Shown above the enlarged editor. */
  description?: ReactNode;
}

/** Code with highlighting, read-only without `onChange`. Tab moves on to the next control. */
export function CodeEditor({ description, ...view }: CodeEditorProps): ReactNode {
  const [isEnlarged, setEnlarged] = useState(false);
  const height = view.onChange
    ? "[&_.cm-editor]:max-h-[50vh] [&_.cm-scroller]:min-h-56"
    : "[&_.cm-editor]:max-h-96";
  return (
    <div className="relative min-w-0">
      <CodeFrame {...view} attributes={useFieldControl()} className={height} />
      <IconButton
        label="Enlarge"
        size="sm"
        className="absolute right-1 bottom-0.5 bg-surface"
        onClick={() => setEnlarged(true)}
      >
        <Maximize2 />
      </IconButton>
      <Dialog
        open={isEnlarged}
        onOpenChange={setEnlarged}
        title={view.label}
        description={description}
        size="lg"
      >
        <CodeFrame {...view} autoFocus className="[&_.cm-editor]:h-[64vh]" />
      </Dialog>
    </div>
  );
}

/** The editor alone, with its height set by `className`. */
export function CodeFrame({
  className,
  ...view
}: CodeViewProps & { className: string }): ReactNode {
  return (
    <div className={cn(FRAME_STYLE, className)}>
      <Suspense fallback={<Skeleton className={view.onChange ? "h-56" : "h-16"} />}>
        <CodeView {...view} />
      </Suspense>
    </div>
  );
}
