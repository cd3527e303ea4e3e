import type { Row } from "./row";

export const evidenceRows: Row[] = [];
