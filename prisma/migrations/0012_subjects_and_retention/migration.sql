-- AlterTable
ALTER TABLE "executions" ADD COLUMN     "source_id" TEXT,
ADD COLUMN     "subject" TEXT;

-- AlterTable
ALTER TABLE "store_entries" ADD COLUMN     "subject" TEXT;

-- CreateTable
CREATE TABLE "retentions" (
    "workflow_id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "days" INTEGER NOT NULL,

    CONSTRAINT "retentions_pkey" PRIMARY KEY ("workflow_id")
);

-- CreateIndex
CREATE INDEX "retentions_project_id_idx" ON "retentions"("project_id");

-- CreateIndex
CREATE INDEX "executions_subject_idx" ON "executions"("subject") WHERE ("subject" IS NOT NULL);

-- CreateIndex
CREATE INDEX "executions_source_id_idx" ON "executions"("source_id") WHERE ("source_id" IS NOT NULL);

-- AddForeignKey
ALTER TABLE "retentions" ADD CONSTRAINT "retentions_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Builders may now read the runs of no person. These have no user, but may hold somebody's words.
UPDATE "executions" SET "subject" = 'unnamed'
WHERE "user_id" IS NULL AND "root_id" IN (
  SELECT "id" FROM "executions"
  WHERE "depth" = 1 AND ("conversation_key" IS NOT NULL OR "trigger" IN ('chat', 'openai', 'mcp', 'failure', 'task', 'replay')));
