// The media types that can be read, and how. Browser-safe.

export const DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
export const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
export const PPTX = "application/vnd.openxmlformats-officedocument.presentationml.presentation";
export const XLS = "application/vnd.ms-excel";
export const ODS = "application/vnd.oasis.opendocument.spreadsheet";
export const ODT = "application/vnd.oasis.opendocument.text";
export const PDF = "application/pdf";
export const MAIL = "message/rfc822";

export type Format =
  "pdf" | "docx" | "odt" | "pptx" | "html" | "mail" | "text" | "delimited" | "xlsx" | "image";

const FORMATS = new Map<string, Format>([
  [PDF, "pdf"],
  [DOCX, "docx"],
  [ODT, "odt"],
  [PPTX, "pptx"],
  [XLSX, "xlsx"],
  [XLS, "xlsx"],
  [ODS, "xlsx"],
  ["text/html", "html"],
  ["application/xhtml+xml", "html"],
  [MAIL, "mail"],
  ["text/csv", "delimited"],
  ["text/tab-separated-values", "delimited"],
  ["image/png", "image"],
  ["image/jpeg", "image"],
  ["image/gif", "image"],
  ["image/webp", "image"],
]);

export function formatOf(mediaType: string): Format | null {
  return FORMATS.get(mediaType) ?? (isTextType(mediaType) ? "text" : null);
}

/** One that a model can be shown. */
export function isImage(mediaType: string): boolean {
  return formatOf(mediaType) === "image";
}

export function isTextType(mediaType: string): boolean {
  return /^text\/|^application\/(.+\+|x-|x-nd)?(json|xml|yaml|javascript|sql)$/.test(mediaType);
}
