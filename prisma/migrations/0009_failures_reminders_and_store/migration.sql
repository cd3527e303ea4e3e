-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "notice" TEXT NOT NULL DEFAULT 'assigned',
ADD COLUMN     "notice_due_at" TIMESTAMPTZ(3),
ADD COLUMN     "notice_number" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "notify_workflow" TEXT,
ADD COLUMN     "reassigned_by" TEXT,
ADD COLUMN     "remind_every_ms" DOUBLE PRECISION,
ADD COLUMN     "reminders" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "failure_handlers" (
    "project_id" TEXT NOT NULL,
    "workflow_id" TEXT NOT NULL,
    "starts" INTEGER NOT NULL DEFAULT 0,
    "window_ends_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "problem" TEXT,

    CONSTRAINT "failure_handlers_pkey" PRIMARY KEY ("project_id")
);

-- CreateTable
CREATE TABLE "unreported_failures" (
    "execution_id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "report_id" TEXT,

    CONSTRAINT "unreported_failures_pkey" PRIMARY KEY ("execution_id")
);

-- CreateTable
CREATE TABLE "store_entries" (
    "id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "store_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "seen_items" (
    "entry_id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "execution_id" TEXT NOT NULL,
    "claim" TEXT NOT NULL,

    CONSTRAINT "seen_items_pkey" PRIMARY KEY ("entry_id","hash")
);

-- CreateIndex
CREATE INDEX "failure_handlers_workflow_id_idx" ON "failure_handlers"("workflow_id");

-- CreateIndex
CREATE INDEX "unreported_failures_project_id_report_id_idx" ON "unreported_failures"("project_id", "report_id");

-- CreateIndex
CREATE INDEX "store_entries_project_id_created_at_id_idx" ON "store_entries"("project_id", "created_at", "id");

-- CreateIndex
CREATE UNIQUE INDEX "store_entries_project_id_key_key" ON "store_entries"("project_id", "key");

-- CreateIndex
CREATE INDEX "seen_items_execution_id_idx" ON "seen_items"("execution_id");

-- CreateIndex
CREATE INDEX "tasks_notice_due_at_idx" ON "tasks"("notice_due_at") WHERE ("notice_due_at" IS NOT NULL);

-- AddForeignKey
ALTER TABLE "failure_handlers" ADD CONSTRAINT "failure_handlers_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "failure_handlers" ADD CONSTRAINT "failure_handlers_workflow_id_fkey" FOREIGN KEY ("workflow_id") REFERENCES "workflows"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "unreported_failures" ADD CONSTRAINT "unreported_failures_execution_id_fkey" FOREIGN KEY ("execution_id") REFERENCES "executions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "unreported_failures" ADD CONSTRAINT "unreported_failures_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "failure_handlers"("project_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "store_entries" ADD CONSTRAINT "store_entries_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "seen_items" ADD CONSTRAINT "seen_items_entry_id_fkey" FOREIGN KEY ("entry_id") REFERENCES "store_entries"("id") ON DELETE CASCADE ON UPDATE CASCADE;
