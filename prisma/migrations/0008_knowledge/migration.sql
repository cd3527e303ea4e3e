-- CreateTable
CREATE TABLE "collections" (
    "id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "revision" INTEGER NOT NULL DEFAULT 0,
    "passage_count" INTEGER NOT NULL DEFAULT 0,
    "vectors_due_at" TIMESTAMPTZ(3),
    "vectors_error" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "collections_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "knowledge_documents" (
    "id" TEXT NOT NULL,
    "collection_id" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "url" TEXT,
    "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "sha256" TEXT NOT NULL,
    "media_type" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "error" JSON,
    "warnings" JSON NOT NULL DEFAULT '[]',
    "pages" INTEGER,
    "passage_count" INTEGER NOT NULL DEFAULT 0,
    "revision" INTEGER NOT NULL,
    "edition" INTEGER NOT NULL DEFAULT 0,
    "terms_version" INTEGER NOT NULL DEFAULT 0,
    "vector_model" TEXT NOT NULL DEFAULT '',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "claim" TEXT,
    "claimed_until" TIMESTAMPTZ(3),
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "knowledge_documents_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "document_chunks" (
    "document_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "document_chunks_pkey" PRIMARY KEY ("document_id","position")
);

-- CreateTable
CREATE TABLE "passages" (
    "document_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "edition" INTEGER NOT NULL,
    "page" INTEGER,
    "headings" TEXT[],
    "text" TEXT NOT NULL,
    "scanned" BOOLEAN NOT NULL,
    "terms" BYTEA NOT NULL,
    "vector" BYTEA,
    "vector_model" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "passages_pkey" PRIMARY KEY ("document_id","position")
);

-- CreateTable
CREATE TABLE "found_passages" (
    "root_id" TEXT NOT NULL,
    "n" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "content" JSON NOT NULL,

    CONSTRAINT "found_passages_pkey" PRIMARY KEY ("root_id","n")
);

-- CreateIndex
CREATE UNIQUE INDEX "collections_project_id_name_key" ON "collections"("project_id", "name");

-- CreateIndex
CREATE INDEX "knowledge_documents_collection_id_revision_idx" ON "knowledge_documents"("collection_id", "revision");

-- CreateIndex
CREATE INDEX "knowledge_documents_collection_id_vector_model_idx" ON "knowledge_documents"("collection_id", "vector_model") WHERE ("status" = 'ready');

-- CreateIndex
CREATE INDEX "knowledge_documents_updated_at_idx" ON "knowledge_documents"("updated_at") WHERE ("status" = 'indexing');

-- CreateIndex
CREATE UNIQUE INDEX "knowledge_documents_collection_id_path_key" ON "knowledge_documents"("collection_id", "path");

-- CreateIndex
CREATE UNIQUE INDEX "found_passages_root_id_key_key" ON "found_passages"("root_id", "key");

-- AddForeignKey
ALTER TABLE "collections" ADD CONSTRAINT "collections_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "knowledge_documents" ADD CONSTRAINT "knowledge_documents_collection_id_fkey" FOREIGN KEY ("collection_id") REFERENCES "collections"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "document_chunks" ADD CONSTRAINT "document_chunks_document_id_fkey" FOREIGN KEY ("document_id") REFERENCES "knowledge_documents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "passages" ADD CONSTRAINT "passages_document_id_fkey" FOREIGN KEY ("document_id") REFERENCES "knowledge_documents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "found_passages" ADD CONSTRAINT "found_passages_root_id_fkey" FOREIGN KEY ("root_id") REFERENCES "executions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
