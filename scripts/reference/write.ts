import { writeFile } from "node:fs/promises";
import { referencePages } from "./pages";

for (const [file, text] of await referencePages()) await writeFile(file, text);
