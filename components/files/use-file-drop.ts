import { type DOMAttributes, type DragEvent, useState } from "react";

interface FileDrop {
  isOver: boolean;
  handlers: DOMAttributes<HTMLElement>;
}

function hasFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer.types.includes("Files");
}

export function useFileDrop(onFiles: (files: File[], transfer: DataTransfer) => void): FileDrop {
  // Every child that the pointer crosses reports an entry and an exit of its own.
  const [depth, setDepth] = useState(0);
  return {
    isOver: depth > 0,
    handlers: {
      onDragEnter: (event) => hasFiles(event) && setDepth((now) => now + 1),
      onDragLeave: (event) => hasFiles(event) && setDepth((now) => Math.max(0, now - 1)),
      onDragOver: (event) => hasFiles(event) && event.preventDefault(),
      onDrop: (event) => {
        if (!hasFiles(event)) return;
        event.preventDefault();
        setDepth(0);
        onFiles([...event.dataTransfer.files], event.dataTransfer);
      },
    },
  };
}
