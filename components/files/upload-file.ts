import { refusalOf } from "@/components/api";
import { holdKey } from "@/components/idempotency";
import type { FileView } from "@/lib/files/stored/views";

interface UploadOptions {
  signal?: AbortSignal;
  /** From 0 to 1. At 1 the server is still reading the file. */
  onProgress?: (fraction: number) => void;
}

/** Fails with an `ApiError`, or with the signal's reason. `fetch` cannot tell an upload's progress. */
export function uploadFile(
  projectId: string,
  file: File,
  { signal, onProgress }: UploadOptions = {},
): Promise<FileView> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = (): void => request.abort();
    request.open("POST", `/api/v1/projects/${projectId}/files`);
    const held = holdKey(["file", projectId, file.name, file.size, file.lastModified]);
    request.setRequestHeader("idempotency-key", held.key);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(total ? loaded / total : 0);
    request.onloadend = () => {
      signal?.removeEventListener("abort", abort);
      if (request.status === 201 || signal?.aborted) held.release();
      if (request.status === 201) return resolve(request.response as FileView);
      const refusal = refusalOf(request.status, request.response);
      held.noteFailure(refusal.code);
      reject(signal?.aborted ? signal.reason : refusal);
    };
    signal?.addEventListener("abort", abort);
    const form = new FormData();
    form.set("file", file);
    request.send(form);
  });
}
