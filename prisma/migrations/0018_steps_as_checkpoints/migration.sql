-- AlterTable
ALTER TABLE "steps" ADD COLUMN     "is_checkpoint" BOOLEAN;
