import { asUser, refusalOf } from "@/components/api";
import { holdKey } from "@/components/idempotency";
import type { FileView } from "@/lib/files/stored/views";

interface UploadOptions {
  signal?: AbortSignal;
  /** From 0 to 1. At 1 the server is still reading the file. */
  onProgress?: (fraction: number) => void;
}

/** Fails with an `ApiError`, or with the signal's reason. */
export async function uploadFile(
  projectId: string,
  file: File,
  options: UploadOptions = {},
): Promise<FileView> {
  const { signal } = options;
  const held = holdKey(["file", projectId, file.name, file.size, file.lastModified]);
  const { status, response } = await asUser((authorization) => {
    const headers = { "idempotency-key": held.key, ...(authorization && { authorization }) };
    return post(`/api/v1/projects/${projectId}/files`, headers, file, options);
  });
  if (status === 201 || signal?.aborted) held.release();
  if (status === 201) return response as FileView;
  const refusal = refusalOf(status, response);
  held.noteFailure(refusal.code);
  throw signal?.aborted ? signal.reason : refusal;
}

/** Gives the request once it has ended, however it did. `fetch` cannot tell an upload's progress. */
function post(
  address: string,
  headers: Record<string, string>,
  file: File,
  { signal, onProgress }: UploadOptions,
): Promise<XMLHttpRequest> {
  return new Promise((resolve) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = (): void => request.abort();
    request.open("POST", address);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(total ? loaded / total : 0);
    request.onloadend = () => {
      signal?.removeEventListener("abort", abort);
      resolve(request);
    };
    signal?.addEventListener("abort", abort);
    const form = new FormData();
    form.set("file", file);
    request.send(form);
  });
}
