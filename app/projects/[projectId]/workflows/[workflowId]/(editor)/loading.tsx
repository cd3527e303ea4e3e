import type { ReactNode } from "react";
import { EditorSkeleton } from "@/components/editor/editor-skeleton";

export default function LoadingEditor(): ReactNode {
  return <EditorSkeleton />;
}
