/*
 * A replay schedule: "v1:SECONDS:STEP,STEP,...". SECONDS is the wall clock at the start. A step such as "j2of3" is a kind of
 * choice (t, j or s), the answer counted from 1, and how many answers there were; "j1of2x40" is that step forty times.
 */
#pragma once

#include "base/bytes.h"

enum { SCHEDULE_MOST_STEPS = 1 << 20 };

typedef struct {
    uint8_t kind, answer, count; /* `answer` counts from 0 */
} schedule_step;

typedef struct {
    uint64_t start_seconds;
    buf steps; /* of schedule_step */
} schedule;

static inline size_t schedule_length(const schedule *s) {
    return s->steps.length / sizeof(schedule_step);
}

static inline schedule_step *schedule_at(const schedule *s, size_t index) {
    return (schedule_step *)s->steps.data + index;
}

static inline void schedule_add(schedule *s, schedule_step step) {
    buf_append(&s->steps, bytes_at(&step, sizeof step));
}

/* NULL, or what is wrong with the text. Either way the caller frees `steps`. */
const char *schedule_parse(const char *text, schedule *s);

/* Appends its text. */
void schedule_format(const schedule *s, buf *text);
