// Files as the API and the pages show them. Browser-safe.
import type { Reading } from "@/lib/attachments/reading";
import type { FileValue } from "@/lib/contract/file";

export interface FileSummary extends FileValue {
  created_at: string;
}

export interface FileView extends FileSummary {
  reading: Reading;
}

export interface FileListItem extends FileSummary {
  user_id: string | null;
  /** Null unless its owner has an account. */
  user_name: string | null;
  /** The run that made it. Null for an upload. */
  execution_id: string | null;
}
