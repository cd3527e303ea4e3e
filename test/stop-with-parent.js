// Loaded into each command that a test starts. It has a process group of its own, which an
// interruption of the tests does not reach.
import { stopWithParent } from "../scripts/steps/commands.js";

stopWithParent();
