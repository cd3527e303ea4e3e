-- CreateTable
CREATE TABLE "feedback" (
    "execution_id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "rating" TEXT NOT NULL,
    "comment" TEXT,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "feedback_pkey" PRIMARY KEY ("execution_id")
);

-- CreateTable
CREATE TABLE "gap_reports" (
    "id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "execution_id" TEXT NOT NULL,
    "root_id" TEXT NOT NULL,
    "step_id" TEXT NOT NULL,
    "node_id" TEXT NOT NULL,
    "need" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "vector" BYTEA,
    "vector_model" TEXT,
    "least_cosine" DOUBLE PRECISION,
    "gap_id" TEXT,
    "dismissed" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "gap_reports_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "feedback_project_id_rating_idx" ON "feedback"("project_id", "rating");

-- CreateIndex
CREATE INDEX "gap_reports_project_id_gap_id_created_at_idx" ON "gap_reports"("project_id", "gap_id", "created_at");

-- CreateIndex
CREATE INDEX "gap_reports_execution_id_idx" ON "gap_reports"("execution_id");

-- CreateIndex
CREATE INDEX "gap_reports_root_id_idx" ON "gap_reports"("root_id");

-- AddForeignKey
ALTER TABLE "feedback" ADD CONSTRAINT "feedback_execution_id_fkey" FOREIGN KEY ("execution_id") REFERENCES "executions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "gap_reports" ADD CONSTRAINT "gap_reports_execution_id_fkey" FOREIGN KEY ("execution_id") REFERENCES "executions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
