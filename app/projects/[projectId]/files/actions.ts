"use server";

import { action } from "@/app/action";
import { deleteFile } from "@/lib/files/stored/access";

export const deleteFileAction = action((actor, id: string) => deleteFile(actor, id));
