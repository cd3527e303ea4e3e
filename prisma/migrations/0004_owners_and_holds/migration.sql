-- DropForeignKey
ALTER TABLE "conversations" DROP CONSTRAINT "conversations_workflow_id_fkey";

-- AlterTable
ALTER TABLE "invitations" ADD COLUMN     "owner_id" TEXT;

-- AlterTable
ALTER TABLE "api_keys" ADD COLUMN     "owner_id" TEXT;

-- AlterTable
ALTER TABLE "workflows" ADD COLUMN     "published_name" TEXT;

-- AlterTable
ALTER TABLE "executions" ADD COLUMN     "held" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "turns" ADD COLUMN     "partial_answer" TEXT;

-- The audit log has the name under which each workflow was published.
UPDATE "workflows" w SET "published_name" = latest."subject_name"
FROM (
  SELECT DISTINCT ON ("subject_id") "subject_id", "subject_name" FROM "audit_entries"
  WHERE "action" = 'workflow.published' ORDER BY "subject_id", "created_at" DESC, "id" DESC
) latest
WHERE latest."subject_id" = w."id";

-- It also has who made each key and invitation. What a key made belongs to the person behind that key.
WITH RECURSIVE made AS (
  SELECT "subject_id" AS "id", "actor_id" AS "owner_id" FROM "audit_entries"
  WHERE "action" IN ('key.created', 'invitation.created') AND "actor_kind" = 'user'
  UNION
  SELECT entry."subject_id", made."owner_id" FROM "audit_entries" entry JOIN made ON entry."actor_id" = made."id"
  WHERE entry."action" IN ('key.created', 'invitation.created') AND entry."actor_kind" = 'key'
), owned AS (
  UPDATE "api_keys" k SET "owner_id" = made."owner_id" FROM made WHERE made."id" = k."id"
)
UPDATE "invitations" i SET "owner_id" = made."owner_id" FROM made WHERE made."id" = i."id";

-- An invitation lasts only while its maker is an admin.
DELETE FROM "invitations" i
WHERE "owner_id" IS NOT NULL
  AND NOT EXISTS (SELECT FROM "users" WHERE "id" = i."owner_id" AND "instance_admin")
  AND NOT EXISTS (
    SELECT FROM "members" WHERE "user_id" = i."owner_id" AND "project_id" = i."project_id" AND "role" = 'admin'
  );
