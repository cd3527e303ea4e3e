import pg from "pg";
import { PROCESS_LOCKS } from "@/lib/engine/cluster/presence";
import { throughOutage } from "@/lib/platform/db/outage";
import { FILLABLE_DISK } from "@/test/full-disk";
import { RECEIPT, type Checkpoint, type Evidence, type Handover, type StoredRun } from "./evidence";

// A trigger's row commits with the write that it notes, or not at all, and outlasts its deletion.
const TRIGGERS = `
  CREATE SCHEMA chaos;
  CREATE FUNCTION chaos.ms(timestamptz) RETURNS float8 LANGUAGE sql
    RETURN ceil(1000 * extract(epoch FROM $1));
  CREATE TABLE chaos.checkpoints (receipt text, at float8 DEFAULT chaos.ms(clock_timestamp()));
  CREATE TABLE chaos.handovers (
    kind text, id text, executor_id text, at float8 DEFAULT chaos.ms(clock_timestamp()), turn serial);

  CREATE FUNCTION chaos.checkpoint() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO chaos.checkpoints SELECT (regexp_matches(to_json(NEW)->>TG_ARGV[0], '${RECEIPT}', 'g'))[1];
    RETURN NULL;
  END $$;
  CREATE TRIGGER chaos AFTER INSERT ON dbos.operation_outputs
    FOR EACH ROW EXECUTE FUNCTION chaos.checkpoint('output');
  -- A run's last result has no checkpoint. And what any record shows must never be asked for again.
  CREATE TRIGGER chaos AFTER INSERT OR UPDATE ON steps FOR EACH ROW
    WHEN (NEW.finished_at IS NOT NULL AND NEW.effect IS NOT NULL) EXECUTE FUNCTION chaos.checkpoint('output');
  CREATE TRIGGER chaos_error AFTER INSERT OR UPDATE ON steps FOR EACH ROW
    WHEN (NEW.finished_at IS NOT NULL AND NEW.effect IS NOT NULL) EXECUTE FUNCTION chaos.checkpoint('error');
  CREATE TRIGGER chaos AFTER INSERT OR UPDATE ON spans FOR EACH ROW
    WHEN (NEW.finished_at IS NOT NULL AND NEW.kind = 'model') EXECUTE FUNCTION chaos.checkpoint('data');

  CREATE FUNCTION chaos.run() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF NEW.executor_id IS DISTINCT FROM OLD.executor_id THEN
      INSERT INTO chaos.handovers VALUES ('run', NEW.id, NEW.executor_id);
    END IF;
    RETURN NULL;
  END $$;
  CREATE TRIGGER chaos AFTER INSERT OR UPDATE ON executions
    FOR EACH ROW EXECUTE FUNCTION chaos.run();

  -- One that is back on the queue has not moved until some process takes it.
  CREATE FUNCTION chaos.workflow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF NEW.status IS DISTINCT FROM 'ENQUEUED'
      AND (NEW.status, NEW.executor_id) IS DISTINCT FROM (OLD.status, OLD.executor_id) THEN
      INSERT INTO chaos.handovers VALUES ('workflow', coalesce(NEW.workflow_uuid, OLD.workflow_uuid),
        CASE WHEN NEW.status = 'PENDING' THEN NEW.executor_id END);
    END IF;
    RETURN NULL;
  END $$;
  CREATE TRIGGER chaos AFTER INSERT OR UPDATE OR DELETE ON dbos.workflow_status
    FOR EACH ROW EXECUTE FUNCTION chaos.workflow()`;

const UNFINISHED = `
  SELECT format('The run %s (%s) is %s.', input->>'message', id, status) AS line
    FROM executions WHERE finished_at IS NULL
  UNION ALL SELECT format('The step %s of %s is %s.', node_id, execution_id, status)
    FROM steps WHERE finished_at IS NULL
  UNION ALL SELECT format('A %s span of %s is %s.', kind, execution_id, status)
    FROM spans WHERE finished_at IS NULL
  UNION ALL SELECT format('A task of %s is open.', execution_id) FROM waits WHERE status = 'open'
  UNION ALL SELECT format('The document %s is %s.', path, status) FROM knowledge_documents WHERE status <> 'ready'
  UNION ALL SELECT format('The DBOS workflow %s (%s) is %s.', workflow_uuid, name, status)
    FROM dbos.workflow_status WHERE status IN ('PENDING', 'ENQUEUED')`;

/** What the database saw, read on connections that outlast its restarts. */
export class Ledger {
  private readonly pool: pg.Pool;

  constructor(url: string) {
    this.pool = new pg.Pool({ connectionString: url, max: 2 }).on("error", () => {});
  }

  /** Once the product has made its tables. */
  async begin(): Promise<void> {
    for (const statement of [TRIGGERS, ...FILLABLE_DISK]) await this.execute(statement);
  }

  async execute(statement: string): Promise<void> {
    await throughOutage(() => this.pool.query(statement));
  }

  /** The processes that have not been taken over. */
  async processCount(): Promise<number> {
    return (await this.read("SELECT FROM executors")).length;
  }

  async isGoing(tag: string): Promise<boolean> {
    const text = "SELECT FROM executions WHERE finished_at IS NULL AND input->>'message' = $1";
    return (await this.read(text, [tag])).length > 0;
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  /** The id of the process whose connections have this `application_name`, once it has one. */
  async processOf(name: string): Promise<string | undefined> {
    const [row] = await this.read<{ id: string }>(
      `SELECT id FROM executors, pg_locks JOIN pg_stat_activity USING (pid)
       WHERE application_name = $1 AND classid = $2 AND objid = hashtext(id)::oid AND granted
         AND mode = 'ExclusiveLock' AND xact_start IS NULL`,
      [name, PROCESS_LOCKS],
    );
    return row?.id;
  }

  /** The unfinished steps that have begun a call, as `<message>/<node>`. */
  callsInFlight(): Promise<{ step: string; processId: string }[]> {
    return this.read(
      `SELECT format('%s/%s', e.input->>'message', node_id) AS step, effect_by AS "processId"
       FROM steps s JOIN executions e ON e.id = s.execution_id
       WHERE e.finished_at IS NULL AND s.status = 'running' AND effect_by IS NOT NULL`,
    );
  }

  async unfinished(): Promise<string[]> {
    return (await this.read<{ line: string }>(UNFINISHED)).map(({ line }) => line);
  }

  async records(): Promise<Pick<Evidence, "runs" | "checkpoints" | "handovers" | "leftovers">> {
    return {
      runs: await this.read<StoredRun>(
        `SELECT id, input->>'message' AS tag, parent_id AS "parentId", status,
           coalesce(error->'code', output) AS outcome, chaos.ms(finished_at) AS "finishedAt"
         FROM executions`,
      ),
      checkpoints: await this.read<Checkpoint>("SELECT receipt, at FROM chaos.checkpoints"),
      handovers: await this.read<Handover>(
        `SELECT kind, id, executor_id AS "processId", at FROM chaos.handovers ORDER BY turn`,
      ),
      leftovers: await this.unfinished(),
    };
  }

  private async read<Row extends object>(text: string, values: unknown[] = []): Promise<Row[]> {
    return (await throughOutage(() => this.pool.query<Row>(text, values))).rows;
  }
}
