/* One run of the program, in a child process. */
#pragma once

#include "formats/schedule.h"

typedef struct {
    buf output;
    int exit_code; /* 128 plus the signal's number if one ended it */
    bool timed_out;
    bool limited; /* some order was not offered */
    schedule taken;
    char **meanings; /* of each step that was taken */
} trial;

/* Starts as `start` says. Later answers are the prompt ones if `seed` is 0, and else random. 0 or a negative errno. */
int trial_run(trial *t, char **program, const schedule *start, uint32_t seed, int timeout_ms);
void trial_free(trial *t);
