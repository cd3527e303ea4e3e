-- CreateTable
CREATE TABLE "spending" (
    "project_id" TEXT NOT NULL,
    "month" TEXT NOT NULL,
    "payer_kind" TEXT NOT NULL,
    "payer_id" TEXT NOT NULL,
    "key_id" TEXT NOT NULL,
    "depth" INTEGER NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "spending_pkey" PRIMARY KEY ("project_id","month","payer_kind","payer_id","key_id","depth")
);

-- CreateTable
CREATE TABLE "spending_caps" (
    "project_id" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "amount" DOUBLE PRECISION NOT NULL,
    "key_id" TEXT,
    "embed_id" TEXT,

    CONSTRAINT "spending_caps_pkey" PRIMARY KEY ("project_id","scope","subject")
);

-- CreateTable
CREATE TABLE "embeds" (
    "workflow_id" TEXT NOT NULL,
    "origins" TEXT[],
    "secret" TEXT NOT NULL,
    "anonymous_per_hour" INTEGER,

    CONSTRAINT "embeds_pkey" PRIMARY KEY ("workflow_id")
);

-- AddForeignKey
ALTER TABLE "spending" ADD CONSTRAINT "spending_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "spending_caps" ADD CONSTRAINT "spending_caps_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "spending_caps" ADD CONSTRAINT "spending_caps_key_id_fkey" FOREIGN KEY ("key_id") REFERENCES "api_keys"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "spending_caps" ADD CONSTRAINT "spending_caps_embed_id_fkey" FOREIGN KEY ("embed_id") REFERENCES "embeds"("workflow_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "embeds" ADD CONSTRAINT "embeds_workflow_id_fkey" FOREIGN KEY ("workflow_id") REFERENCES "workflows"("id") ON DELETE CASCADE ON UPDATE CASCADE;
