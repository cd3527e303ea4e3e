import { action, OTHERS_VALUES, route, type Row } from "./row";

const edited = { test: { name: "Edited", expect: {} } };

export const testRows: Row[] = [
  route("POST /workflows/{draft}/test", "builder", { body: {} }),
  route("GET /executions/{ownRun}/as-test", "builder"),
  route("GET /executions/{othersRun}/as-test", "builder", OTHERS_VALUES),
  route("POST /executions/{ownRun}/save-as-test", "builder", { body: {} }),
  route("POST /executions/{othersRun}/save-as-test", "builder", { ...OTHERS_VALUES, body: edited }),
  action("runTests", "builder", ["{draft}", {}]),
  action("proposeTest", "builder", ["{ownRun}"]),
  action("proposeTest", "builder", ["{othersRun}"], OTHERS_VALUES),
  action("saveAsTest", "builder", ["{ownRun}", {}]),
  action("saveAsTest", "builder", ["{othersRun}", edited], OTHERS_VALUES),
];
