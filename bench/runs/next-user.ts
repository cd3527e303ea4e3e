const USERS = 200;
let turns = 0;

/** The users of the chat workload take turns, so that each soon has a full memory. */
export function nextUser(): string {
  return `user-${turns++ % USERS}`;
}
