-- CreateTable
CREATE TABLE "evaluation_sets" (
    "id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "workflow_id" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "evaluation_sets_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluation_cases" (
    "id" TEXT NOT NULL,
    "set_id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "content" JSON NOT NULL,
    "source_id" TEXT,
    "user_kind" TEXT,
    "user_id" TEXT,
    "key_id" TEXT,
    "subject" TEXT,

    CONSTRAINT "evaluation_cases_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluations" (
    "id" TEXT NOT NULL,
    "set_id" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'running',
    "plan" JSON NOT NULL,
    "claim" TEXT,
    "claimed_until" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "evaluations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluation_results" (
    "id" TEXT NOT NULL,
    "evaluation_id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "content" JSON NOT NULL,
    "user_kind" TEXT,
    "user_id" TEXT,
    "key_id" TEXT,
    "subject" TEXT,
    "passed" BOOLEAN,
    "failures" JSON NOT NULL DEFAULT '[]',
    "is_error" BOOLEAN NOT NULL DEFAULT false,
    "is_judged" BOOLEAN NOT NULL DEFAULT false,
    "offline" BOOLEAN NOT NULL DEFAULT false,
    "expected" TEXT,
    "taken" TEXT,
    "input_tokens" INTEGER NOT NULL DEFAULT 0,
    "output_tokens" INTEGER NOT NULL DEFAULT 0,
    "cost" DOUBLE PRECISION,
    "unpriced_requests" INTEGER NOT NULL DEFAULT 0,
    "judge_cost" DOUBLE PRECISION,
    "duration_ms" INTEGER,

    CONSTRAINT "evaluation_results_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluated_answers" (
    "id" TEXT NOT NULL,
    "content" JSON NOT NULL,

    CONSTRAINT "evaluated_answers_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "evaluation_sets_project_id_name_key" ON "evaluation_sets"("project_id", "name");

-- CreateIndex
CREATE INDEX "evaluation_cases_set_id_position_idx" ON "evaluation_cases"("set_id", "position");

-- CreateIndex
CREATE INDEX "evaluation_cases_project_id_user_id_idx" ON "evaluation_cases"("project_id", "user_id") WHERE ("user_id" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "evaluation_cases_set_id_key_key" ON "evaluation_cases"("set_id", "key");

-- CreateIndex
CREATE INDEX "evaluations_set_id_created_at_id_idx" ON "evaluations"("set_id", "created_at", "id");

-- CreateIndex
CREATE INDEX "evaluations_claimed_until_idx" ON "evaluations"("claimed_until") WHERE ("status" = 'running');

-- CreateIndex
CREATE INDEX "evaluation_results_project_id_user_id_idx" ON "evaluation_results"("project_id", "user_id") WHERE ("user_id" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "evaluation_results_evaluation_id_position_key" ON "evaluation_results"("evaluation_id", "position");

-- AddForeignKey
ALTER TABLE "evaluation_sets" ADD CONSTRAINT "evaluation_sets_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluation_cases" ADD CONSTRAINT "evaluation_cases_set_id_fkey" FOREIGN KEY ("set_id") REFERENCES "evaluation_sets"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluations" ADD CONSTRAINT "evaluations_set_id_fkey" FOREIGN KEY ("set_id") REFERENCES "evaluation_sets"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluation_results" ADD CONSTRAINT "evaluation_results_evaluation_id_fkey" FOREIGN KEY ("evaluation_id") REFERENCES "evaluations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluated_answers" ADD CONSTRAINT "evaluated_answers_result_fkey" FOREIGN KEY ("id") REFERENCES "evaluation_results"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluated_answers" ADD CONSTRAINT "evaluated_answers_execution_fkey" FOREIGN KEY ("id") REFERENCES "executions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
