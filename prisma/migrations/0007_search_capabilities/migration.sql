-- AlterTable
ALTER TABLE "connections" ADD COLUMN     "kind" TEXT NOT NULL DEFAULT 'chat';

-- CreateTable
CREATE TABLE "rosters" (
    "id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "content" JSON NOT NULL,
    "used_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "rosters_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "capability_vectors" (
    "project_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "vector" BYTEA NOT NULL,

    CONSTRAINT "capability_vectors_pkey" PRIMARY KEY ("project_id","key")
);

-- CreateIndex
CREATE INDEX "rosters_project_id_idx" ON "rosters"("project_id");

-- AddForeignKey
ALTER TABLE "rosters" ADD CONSTRAINT "rosters_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "capability_vectors" ADD CONSTRAINT "capability_vectors_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;
