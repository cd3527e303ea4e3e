import { action, OTHERS_VALUES, route, type Row } from "./row";

export const replayRows: Row[] = [
  route("POST /executions/{ownRun}/replay", "builder", { body: {} }),
  route("POST /executions/{othersRun}/replay", "builder", { ...OTHERS_VALUES, body: {} }),
  action("replayRunAction", "builder", ["{ownRun}", {}]),
  action("replayRunAction", "builder", ["{othersRun}", {}], OTHERS_VALUES),
  route("GET /executions/{ownRun}/replays", "builder"),
  route("GET /executions/{othersRun}/replays", "builder", OTHERS_VALUES),
];
