// Why a file cannot be read, and the way out. Whoever shows one of these names the file.
import { StepError } from "@/lib/core/errors";
import type { OleKind } from "../formats/office-container";

export function emptyFile(): StepError {
  const message =
    "The file is empty. Check that it was saved with its content, and attach it again.";
  return new StepError("file_empty", message);
}

export function encryptedFile(): StepError {
  const message =
    "The file is encrypted with a password. Save a copy without the password, and attach that.";
  return new StepError("file_encrypted", message);
}

export function damagedFile(): StepError {
  const message =
    "The file is corrupt or incomplete, or is not what its name says. Save or export it again, and attach the new copy.";
  return new StepError("file_corrupt", message);
}

export function unsupportedFile(mediaType: string): StepError {
  const wayOut = mediaType.startsWith("image/")
    ? "Save it as PNG, JPEG, GIF or WebP."
    : /zip/.test(mediaType)
      ? "Unpack it, and attach the files inside."
      : "Save it as PDF, Word (.docx), Excel, PowerPoint (.pptx), OpenDocument, CSV or text.";
  return new StepError(
    "file_unsupported",
    `Files of this type (${mediaType}) are not supported. ${wayOut}`,
  );
}

export function oleRefusal(kind: OleKind): StepError {
  if (kind === "encrypted") return encryptedFile();
  const message = {
    doc: "The file is in Word's old .doc format, which cannot be read. Save it as .docx or PDF.",
    xls: "The file is an Excel workbook. Give it a name that ends in .xls.",
    other:
      "The file is in an old Office format, which cannot be read. Save it as PDF, .docx or .xlsx.",
  }[kind];
  return new StepError("file_unsupported", message);
}
