/*
 * Waiting for another thread by spinning, which gets an answer in a microsecond where sleeping takes tens. It pays only while
 * both threads have a core and answers come soon, so each spin that fails doubles the number of waits that go without.
 */
#pragma once

#include "base/check.h"

enum {
    SPIN_NS = 100000,    /* long enough for a thread that was asleep to wake up and answer */
    SPIN_GAP_NS = 20000, /* a longer gap between two looks means that the core had other work */
    SPIN_MOST_SKIPS = 511,
};

/* All zeroes is a fresh one. */
typedef struct {
    unsigned skips, penalty;
    uint64_t started_ns, looked_ns; /* 0 between spins */
} spinner;

/* Asked once before each wait. */
static inline bool spin_is_worthwhile(spinner *s) {
    if (s->skips == 0) return true;
    s->skips--;
    return false;
}

/* Told of each look for the answer, until it returns false. */
static inline bool spin_goes_on(spinner *s, bool answered, uint64_t now_ns) {
    if (!s->started_ns) {
        if (!answered) s->started_ns = s->looked_ns = now_ns;
        return !answered;
    }
    bool had_core = now_ns - s->looked_ns < SPIN_GAP_NS;
    s->looked_ns = now_ns;
    if (!answered && had_core && now_ns - s->started_ns < SPIN_NS) return true;
    s->started_ns = 0;
    /* A failure wastes several times what a success saves, so trust comes back more slowly than it goes. */
    if (answered && had_core) {
        s->penalty -= (s->penalty + 7) / 8;
    } else {
        s->skips = s->penalty;
        if (s->penalty <= SPIN_MOST_SKIPS / 2) s->penalty = s->penalty * 2 + 1;
    }
    return false;
}
