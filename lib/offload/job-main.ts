// The entry of a job's process.
import { jobs } from "./jobs";
import { serveJobs } from "./serve-jobs";

serveJobs(jobs);
