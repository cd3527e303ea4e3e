import { z } from "zod";
import { closedObject } from "./parse";

const labels = { name: z.string().max(200).optional(), description: z.string().optional() };

/** The config schema of a node type: its own keys, and those that every node takes. */
export function nodeConfig<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<typeof labels & Shape, z.core.$strict> {
  return closedObject({ ...labels, ...shape });
}
