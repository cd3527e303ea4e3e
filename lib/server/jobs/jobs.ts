/**
 * Every job that `offload` can run. A job is a function of one value. Its input and result are
 * copied as by `structuredClone`, and it has no settings, database or log. A `StepError` that it
 * throws reaches the caller as one.
 */
export const jobs = {
  loadTables: async () => (await import("@/lib/files/reading/tables/load-tables")).loadTables,
  runSql: async () => (await import("@/lib/files/reading/tables/run-sql")).runSql,
  writeWorkbook: async () => (await import("@/lib/nodes/make-file/write-workbook")).writeWorkbook,
  redactBody: async () => (await import("@/lib/platform/egress/redact-body")).redactBody,
  splitMail: async () => (await import("@/lib/files/reading/documents/split-mail")).splitMail,
  mailHtml: async () => (await import("@/lib/platform/mail/mail-html")).mailHtml,
  screenDownload: async () => (await import("@/lib/files/reading/screen-download")).screenDownload,
  readOpenApi: async () => (await import("@/lib/features/imports/read-openapi")).readOpenApi,
  readCases: async () => (await import("@/lib/features/evaluations/read-csv")).readCases,
  embedTexts: async () => (await import("@/lib/ai/models/embedding/embed-texts")).embedTexts,
  cutDocument: async () => (await import("@/lib/ai/knowledge/cutting/cut-document")).cutDocument,
  slackPieces: async () => (await import("@/lib/features/channels/slack/pieces")).piecesOf,
  scannedPages: async () =>
    (await import("@/lib/files/reading/documents/pdf-pictures")).scannedPages,
  readDocument: async () =>
    (await import("@/lib/files/reading/documents/read-document")).readDocument,
};

declare module "@/lib/platform/offload/offload" {
  interface Registry {
    jobs: typeof jobs;
  }
}
