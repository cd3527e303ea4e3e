/**
 * Gives every table a trigger that refuses inserts and updates, as PostgreSQL does on a full disk,
 * between `fillDisk` and `FREE_DISK`.
 */
export const FILLABLE_DISK = [
  `
  CREATE SCHEMA disk;
  CREATE TABLE disk.full (name text);
  CREATE FUNCTION disk.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF EXISTS (SELECT FROM disk.full WHERE TG_TABLE_NAME LIKE name) THEN
      RAISE 'could not extend file: No space left on device' USING ERRCODE = 'disk_full';
    END IF;
    RETURN NEW;
  END $$`,
  `DO $$ DECLARE it record; BEGIN
    FOR it IN SELECT * FROM pg_tables WHERE schemaname IN ('public', 'dbos') LOOP
      EXECUTE format('CREATE TRIGGER disk BEFORE INSERT OR UPDATE ON %I.%I
        FOR EACH ROW EXECUTE FUNCTION disk.refuse()', it.schemaname, it.tablename);
      -- One at a time, or this could deadlock with a process that is running.
      COMMIT;
    END LOOP;
  END $$`,
];

/** For the tables whose names are `LIKE` the pattern. */
export const fillDisk = (tables = "%"): string => `INSERT INTO disk.full VALUES ('${tables}')`;

export const FREE_DISK = "DELETE FROM disk.full";
