/*
 * Decides whether to wait for another thread by spinning, which answers in a microsecond where sleeping takes tens. A spin is
 * brief, and each one that comes to nothing doubles the number of waits that go without. All zeroes is a fresh start.
 */
#pragma once

#include "base/check.h"

/* Long enough for a thread that was asleep to wake up and answer. */
enum { SPIN_NS = 100000, SPIN_MOST_SKIPS = 128 };

typedef struct {
    unsigned skips, penalty;
} spin_history;

static inline bool spin_is_worthwhile(spin_history *history) {
    if (history->skips == 0) return true;
    history->skips--;
    return false;
}

static inline void spin_note(spin_history *history, bool answered) {
    history->skips = answered ? 0 : history->penalty;
    if (answered) history->penalty /= 2;
    else if (history->penalty < SPIN_MOST_SKIPS) history->penalty = history->penalty * 2 + 1;
}
