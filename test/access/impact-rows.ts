import { route, type Row } from "./row";

export const impactRows: Row[] = [route("GET /workflows/{workflow}/impact", "builder")];
