-- AlterTable
ALTER TABLE "connections" ADD COLUMN     "last_request_at" TIMESTAMPTZ(6);
