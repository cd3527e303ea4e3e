-- CreateTable
CREATE TABLE "channels" (
    "id" TEXT NOT NULL,
    "project_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "identity" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "secrets" TEXT NOT NULL,
    "workflow_id" TEXT,
    "seen_at" TIMESTAMPTZ(3),
    "problem" TEXT,

    CONSTRAINT "channels_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "channel_messages" (
    "id" TEXT NOT NULL,
    "channel_id" TEXT NOT NULL,
    "conversation_id" TEXT,
    "content" JSON,
    "execution_id" TEXT,
    "posts" JSON NOT NULL DEFAULT '{}',
    "seen" TEXT NOT NULL DEFAULT '',
    "claim" TEXT,
    "due_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "sent_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "channel_messages_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "channels_workflow_id_idx" ON "channels"("workflow_id");

-- CreateIndex
CREATE UNIQUE INDEX "channels_project_id_kind_key" ON "channels"("project_id", "kind");

-- CreateIndex
CREATE UNIQUE INDEX "channels_kind_identity_key" ON "channels"("kind", "identity");

-- CreateIndex
CREATE INDEX "channel_messages_channel_id_sent_at_idx" ON "channel_messages"("channel_id", "sent_at");

-- CreateIndex
CREATE INDEX "channel_messages_conversation_id_idx" ON "channel_messages"("conversation_id") WHERE ("conversation_id" IS NOT NULL);

-- AddForeignKey
ALTER TABLE "channels" ADD CONSTRAINT "channels_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "channels" ADD CONSTRAINT "channels_workflow_id_fkey" FOREIGN KEY ("workflow_id") REFERENCES "workflows"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "channel_messages" ADD CONSTRAINT "channel_messages_channel_id_fkey" FOREIGN KEY ("channel_id") REFERENCES "channels"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "channel_messages" ADD CONSTRAINT "channel_messages_conversation_id_fkey" FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id") ON DELETE CASCADE ON UPDATE CASCADE;
