"use server";

import { refreshingAction } from "@/app/action";
import { resumeInstance } from "@/lib/projects/hold";

export const resumeInstanceAction = refreshingAction((actor) => resumeInstance(actor));
