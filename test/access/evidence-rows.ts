import { OTHERS_VALUES, route, type Row } from "./row";

export const evidenceRows: Row[] = [
  route("GET /executions/{ownRun}/steps/{ownStep}/evidence", "builder"),
  route("GET /executions/{othersRun}/steps/{othersStep}/evidence", "builder", OTHERS_VALUES),
];
