export { EditorSkeleton as default } from "@/components/editor/editor-skeleton";
