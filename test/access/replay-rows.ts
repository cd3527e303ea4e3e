import { action, OTHERS, route, type Row } from "./row";

export const replayRows: Row[] = [
  route("POST /executions/{ownRun}/replay", "builder", { body: {} }),
  route("POST /executions/{othersRun}/replay", "builder", { ...OTHERS, body: {} }),
  action("replayRunAction", "builder", ["{ownRun}", {}]),
  action("replayRunAction", "builder", ["{othersRun}", {}], OTHERS),
  route("GET /executions/{ownRun}/replays", "builder"),
  route("GET /executions/{othersRun}/replays", "builder", OTHERS),
];
