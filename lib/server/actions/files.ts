"use server";

import { deleteFile } from "@/lib/files/stored/access";
import { action } from "./action";

export const deleteFileAction = action((actor, id: string) => deleteFile(actor, id));
