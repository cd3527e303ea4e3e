// The entry of a job's process.
import { serveJobs } from "@/lib/platform/offload/serve-jobs";
import { jobs } from "./jobs";

serveJobs(jobs);
