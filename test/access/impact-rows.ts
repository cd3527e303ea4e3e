import type { Row } from "./row";

export const impactRows: Row[] = [];
