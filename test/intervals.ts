/** For SWITCHBOARD_INTERVALS. Death stays slow, or a busy machine would have live processes taken over. */
export const QUICK_INTERVALS = "sweep=250,resume=40";
