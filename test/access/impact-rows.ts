import { route, type Row } from "./row";

export const impactRows: Row[] = [route("GET /workflows/{published}/impact", "builder")];
