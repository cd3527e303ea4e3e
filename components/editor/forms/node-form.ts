import type { JsonObject } from "@/lib/core/json";
import type { Form } from "../fields/form";

export interface NodeFormProps extends Form {
  nodeId: string;
  defaults: JsonObject;
}
