-- AlterTable
ALTER TABLE "triggers" ADD COLUMN     "cursor" TEXT,
ADD COLUMN     "poll_at" TIMESTAMPTZ(3);

-- CreateIndex
CREATE INDEX "triggers_poll_at_idx" ON "triggers"("poll_at") WHERE ("poll_at" IS NOT NULL);
