// Files as the API and the pages show them. Browser-safe.
import type { Reading } from "@/lib/attachments/reading";
import type { FileValue } from "@/lib/contract/file";

export interface FileView extends FileValue {
  reading: Reading;
  created_at: string;
}
