import { action, type Row } from "./row";

export const testRows: Row[] = [
  action("runTests", "builder", ["{draft}", {}]),
  action("proposeTest", "builder", ["{ownRun}"]),
  action("saveAsTest", "builder", ["{ownRun}", {}]),
];
