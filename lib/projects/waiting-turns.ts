// SQL about the open tasks below a root run, which the statement calls `e`.

const OPEN_TASKS = `
  executions below JOIN waits ON waits.execution_id = below.id AND waits.status = 'open'
  JOIN tasks ON tasks.id = waits.id LEFT JOIN users ON users.id = tasks.user_id
  WHERE e.status = 'waiting' AND below.root_id = e.id AND NOT below.detached`;

/** The names of the people, and the roles, that it waits for. */
export const WAITING_FOR = `ARRAY(SELECT DISTINCT coalesce(users.name, tasks.assignee) FROM ${OPEN_TASKS} ORDER BY 1)`;

/** A workflow that it called waits for a person, perhaps for days, so its conversation goes on. */
export const IS_SET_ASIDE = `EXISTS (SELECT FROM ${OPEN_TASKS} AND below.depth > 1 AND tasks.kind = 'task')`;
