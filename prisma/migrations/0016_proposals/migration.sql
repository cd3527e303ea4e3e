-- CreateTable
CREATE TABLE "closed_proposals" (
    "execution_id" TEXT NOT NULL,

    CONSTRAINT "closed_proposals_pkey" PRIMARY KEY ("execution_id")
);

-- CreateTable
CREATE TABLE "quotations" (
    "execution_id" TEXT NOT NULL,
    "quoted_by" TEXT NOT NULL,

    CONSTRAINT "quotations_pkey" PRIMARY KEY ("execution_id","quoted_by")
);

-- AddForeignKey
ALTER TABLE "closed_proposals" ADD CONSTRAINT "closed_proposals_execution_id_fkey" FOREIGN KEY ("execution_id") REFERENCES "executions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "quotations" ADD CONSTRAINT "quotations_execution_id_fkey" FOREIGN KEY ("execution_id") REFERENCES "executions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
