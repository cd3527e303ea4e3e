-- AlterTable
ALTER TABLE "steps" ADD COLUMN     "fingerprint" TEXT;

-- AlterTable
ALTER TABLE "spans" ADD COLUMN     "fingerprint" TEXT;
