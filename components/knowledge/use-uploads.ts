import { useEffect, useRef, useState } from "react";
import { messageOf } from "@/lib/core/errors";
import { isIgnoredName } from "@/lib/ai/knowledge/ignored-names";
import { postToCollection, useReload } from "./queries";

export interface PickedFile {
  path: string;
  file: File;
}

interface Uploads {
  send: (files: PickedFile[], groups: string[]) => void;
  sent: number;
  total: number;
  refused: (PickedFile & { groups: string[]; message: string })[];
  retry: () => void;
}

/** The files of a drop, and all below its folders. A folder's name stays in their paths, or a file in the next folder would replace its namesake. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<PickedFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles(files);
  return (await Promise.all(entries.map(filesOf))).flat();
}

export function chosenFiles(files: FileList | null): PickedFile[] {
  return [...(files ?? [])].map((file) => ({
    file,
    path: file.webkitRelativePath || file.name,
  }));
}

async function filesOf(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return found.flat();
    found.push(
      ...(await Promise.all(batch.filter(({ name }) => !isIgnoredName(name)).map(filesOf))),
    );
  }
}

/** Sends files one after another. Sending one twice does no harm, so they need no idempotency key. */
export function useUploads(collectionId: string): Uploads {
  const reload = useReload(collectionId);
  const queue = useRef(Promise.resolve());
  const [count, setCount] = useState({ sent: 0, total: 0 });
  const [refused, setRefused] = useState<Uploads["refused"]>([]);
  const isSending = count.total > 0;

  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (isSending) addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isSending]);

  async function upload({ path, file }: PickedFile, groups: string[]): Promise<void> {
    const form = new FormData();
    form.set("path", path);
    if (groups.length > 0) form.set("groups", JSON.stringify(groups));
    form.set("file", file);
    await postToCollection(collectionId, "documents", form).catch((error: unknown) =>
      setRefused((now) => [...now, { path, file, groups, message: messageOf(error) }]),
    );
    setCount(({ sent, total }) =>
      sent + 1 === total ? { sent: 0, total: 0 } : { sent: sent + 1, total },
    );
  }

  function send(files: PickedFile[], groups: string[]): void {
    const wanted = files.filter(({ path }) => !path.split("/").some(isIgnoredName));
    setCount((now) => ({ ...now, total: now.total + wanted.length }));
    queue.current = queue.current.then(async () => {
      for (const [index, file] of wanted.entries()) {
        await upload(file, groups);
        if (index % 20 === 0) void reload();
      }
      await reload();
    });
  }

  function retry(): void {
    setRefused([]);
    for (const file of refused) send([file], file.groups);
  }

  return { ...count, send, refused, retry };
}
