-- AlterTable
ALTER TABLE "versions" ADD COLUMN     "slug" TEXT;
