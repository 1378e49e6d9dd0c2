#include "formats/schedule.h"

#include <inttypes.h>

enum { VERSION = 1 };

/* The last second of the year 9999. */
#define LATEST_START UINT64_C(253402300799)

static bool take_text(const char **at, const char *expected) {
    if (strncmp(*at, expected, strlen(expected)) != 0) return false;
    *at += strlen(expected);
    return true;
}

/* 0 unless there is a number from 1 to `most`. */
static uint64_t take_number(const char **at, uint64_t most) {
    uint64_t number = 0;
    for (; **at >= '0' && **at <= '9' && number <= most; ++*at) number = number * 10 + (uint64_t)(**at - '0');
    return number <= most ? number : 0;
}

static bool take_step(const char **at, schedule *s) {
    if (!**at || !strchr("tjs", **at)) return false;
    uint8_t kind = (uint8_t) * (*at)++;
    uint64_t answer = take_number(at, UINT8_MAX), count = take_text(at, "of") ? take_number(at, UINT8_MAX) : 0;
    uint64_t times = take_text(at, "x") ? take_number(at, SCHEDULE_MOST_STEPS) : 1;
    if (!answer || answer > count || !times || times > SCHEDULE_MOST_STEPS - schedule_length(s)) return false;
    while (times--) schedule_add(s, (schedule_step){kind, (uint8_t)(answer - 1), (uint8_t)count});
    return true;
}

const char *schedule_parse(const char *text, schedule *s) {
    *s = (schedule){0};
    uint64_t version = take_text(&text, "v") ? take_number(&text, UINT16_MAX) : 0;
    if (version > VERSION) return "it was written by a later release of gyre";
    if (!version || !take_text(&text, ":") || !(s->start_seconds = take_number(&text, LATEST_START)) || !take_text(&text, ":"))
        return "it does not start as one does, such as v1:1800000000:";
    for (bool first = true; *text; first = false)
        if (!(first || take_text(&text, ",")) || !take_step(&text, s)) return "one of its steps is malformed";
    return NULL;
}

void schedule_format(const schedule *s, buf *text) {
    buf_printf(text, "v%d:%" PRIu64 ":", VERSION, s->start_seconds);
    for (size_t i = 0, times; i < schedule_length(s); i += times) {
        const schedule_step *step = schedule_at(s, i);
        for (times = 1; i + times < schedule_length(s) && memcmp(step, step + times, sizeof *step) == 0;) times++;
        buf_printf(text, "%s%c%dof%d", i ? "," : "", step->kind, step->answer + 1, step->count);
        if (times > 1) buf_printf(text, "x%zu", times);
    }
}
