import type { Row } from "./row";

export const testRows: Row[] = [];
