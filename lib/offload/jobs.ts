/**
 * Every job that `offload` can run. A job is a function of one value. Its input and result are
 * copied as by `structuredClone`, and it has no settings, database or log. A `StepError` that it
 * throws reaches the caller as one.
 */
export const jobs = {
  loadTables: async () => (await import("@/lib/attachments/tables/load-tables")).loadTables,
  runSql: async () => (await import("@/lib/attachments/tables/run-sql")).runSql,
  redactBody: async () => (await import("@/lib/egress/redact-body")).redactBody,
  screenDownload: async () => (await import("@/lib/egress/screen-download")).screenDownload,
  readDocument: async () =>
    (await import("@/lib/attachments/documents/read-document")).readDocument,
};

export type JobName = keyof typeof jobs;

type Job<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;
export type JobInput<Name extends JobName> = Parameters<Job<Name>>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Job<Name>>>;
