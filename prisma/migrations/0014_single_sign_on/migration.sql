-- AlterTable
ALTER TABLE "members" ADD COLUMN     "by_rules" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "granted" JSON;

-- CreateTable
CREATE TABLE "sign_on_rules" (
    "project_id" TEXT NOT NULL,
    "policy" JSON NOT NULL,
    "revision" INTEGER NOT NULL,

    CONSTRAINT "sign_on_rules_pkey" PRIMARY KEY ("project_id")
);

-- CreateIndex
CREATE INDEX "accounts_account_id_idx" ON "accounts"("account_id");

-- AddForeignKey
ALTER TABLE "sign_on_rules" ADD CONSTRAINT "sign_on_rules_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;
