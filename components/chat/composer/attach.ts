import { uploadFile } from "@/components/files/upload-file";
import { MEGABYTE } from "@/lib/core/limits";
import type { ChatSetting } from "../chat-setting";
import { joined, type UnsentStore, type Upload } from "./unsent";

let lastKey = 0;

/** Uploads a file for the unsent message. One that fails stays, with its cause, until it is removed. */
export async function attach(setting: ChatSetting, unsent: UnsentStore, file: File): Promise<void> {
  const key = ++lastKey;
  const request = new AbortController();

  function update(change: Partial<Upload>): void {
    unsent.setState(({ uploads }) => ({
      uploads: uploads.map((upload) => (upload.key === key ? { ...upload, ...change } : upload)),
    }));
  }

  function cancel(): void {
    request.abort();
    unsent.setState(({ uploads }) => ({ uploads: uploads.filter((other) => other.key !== key) }));
  }

  unsent.setState(({ uploads }) => ({
    uploads: [...uploads, { key, file, progress: 0, error: null, cancel }],
  }));
  if (file.size > setting.fileBytes)
    return update({ error: `It is larger than the limit of ${setting.fileBytes / MEGABYTE} MB.` });
  try {
    const { id, name, media_type, size } = await uploadFile(setting.projectId, file, {
      signal: request.signal,
      onProgress: (progress) => update({ progress }),
    });
    unsent.setState((state) =>
      joined(state, { text: "", files: [{ id, name, media_type, size }] }),
    );
    cancel();
  } catch (error) {
    update({ error: error instanceof Error ? error.message : "The upload failed." });
  }
}
