/*
 * Virtual time in which every race is put to a chooser: whether a timer comes due before other work, which pool jobs finish in
 * a poll and in what order, and whether a socket's data has arrived yet. Each answer is one that a real run could give, and
 * answer 0 is the prompt one.
 */
#pragma once

#include "loop/virtual-time.h"

enum {
    CHOICE_LONGEST_STALL_MS = 4, /* the process may be this slow to reach the timers phase */
    CHOICE_SLOWEST_IO_MS = 1000, /* a job or a socket may take this long */
    CHOICE_MOST_PUT_OFF = 8,     /* or be put off for this many turns */
    CHOICE_MOST_ANSWERS = 16,
};

typedef enum { CHOICE_TIMER = 't', CHOICE_JOB = 'j', CHOICE_SOCKET = 's' } choice_kind;

typedef struct {
    choice_kind kind;
    size_t count; /* at least 2 */
    /* What each answer makes happen next. NULL stands for "none of these yet". */
    const loop_task *answers[CHOICE_MOST_ANSWERS];
} choice;

typedef struct choices choices;

struct choices {
    virtual_time clock;
    size_t (*choose)(choices *self, const choice *question);
    /* Optional: a limit above kept some order from being offered. */
    void (*on_limit)(choices *self);

    struct _GHashTable *delays; /* by task id */
    uint64_t turn, timer_refusals;
    bool put_off, progressed; /* in this turn: some work was put off; some other runs */
};

/* The caller then sets `choose`. */
void choices_init(choices *self, double wall_ms);
void choices_free(choices *self);
