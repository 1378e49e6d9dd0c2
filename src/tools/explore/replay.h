/* Runs this process's program under a schedule. */
#pragma once

#include "runtime/runtime.h"

/*
 * The policy, or NULL after saying why on standard error. With `onward`, "FD:SEED", the schedule is only how the run starts:
 * later choices get the prompt answer or, unless SEED is 0, a random one. Each choice is then written to FD as a line,
 * "KIND ANSWER COUNT what the answer meant", and a line "!" says that a limit kept some order from being offered.
 */
loop_policy *replay_start(const char *schedule_text, const char *onward);

/* Notes which line schedules each piece of work, for those descriptions. */
void replay_watch(runtime *rt);
