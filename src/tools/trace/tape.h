/*
 * What is recorded while the program runs: the loop's events, the calls of the program's own functions, and its output. It is
 * all in rings, and nothing in it is ever moved, so it can be read whenever a signal has stopped the main thread.
 */
#pragma once

#include "runtime/runtime.h"

/* calls.js writes the first six. */
typedef enum __attribute__((packed)) {
    TAPE_ENTER,
    TAPE_RESUME,
    TAPE_LINE,
    TAPE_AWAIT,
    TAPE_YIELD,
    TAPE_LEAVE,
    TAPE_PRINT,
    TAPE_POLL,
    TAPE_SCHEDULED,
    TAPE_WORKING, /* this and the next are written late, with the time at which they happened */
    TAPE_READY,
    TAPE_STARTED,
    TAPE_ENDED,
    TAPE_CANCELLED,
} tape_type;

/* What calls.js and C share. A mark (syntax/syntax.h) of 0 is no place. */
typedef struct {
    uint32_t depth; /* the program's own functions on the stack */
    uint32_t line;  /* the mark of the innermost one's statement */
    /* Each event of calls.js queues a microtask that only counts. Those that have run tell when any other was queued. */
    uint32_t sentinels_queued, sentinels_run;
} tape_position;

typedef struct {
    uint64_t time_ns; /* since the start */
    tape_position at; /* after the event */
    tape_type type;
    uint8_t phase;
    bool in_microtask;
    union {
        struct {
            uint32_t function;
            uint32_t other_line; /* when it starts or goes on, its caller's; else its own last */
        } call;
        struct {
            uint64_t id, due_ns;
            const char *kind;
            uint32_t delay_ms;
            uint16_t thread;
            uint8_t lane;
            bool is_handle;
        } task;
        struct {
            uint64_t offset;
            uint32_t length;
            int fd;
        } print;
    };
} tape_event;

/* A file of the program's own. */
typedef struct tape_file {
    struct tape_file *earlier;
    char *url;
    buf text;
    uint32_t marks_from;
} tape_file;

/* What a worker did: ran a callback (TAPE_STARTED), had a pool thread work (TAPE_WORKING), or printed (TAPE_PRINT). */
typedef struct {
    tape_type type;
    uint32_t worker; /* from 1 */
    uint64_t start_ns, end_ns;
    const char *kind;
    uint16_t thread;
    uint8_t lane, fd;
    char *text;
} worker_deed;

typedef struct {
    tape_event *events;
    size_t capacity, count;
    uint64_t written, dropped, end_ns;
    uint8_t *output;
    uint64_t output_written;
    tape_file *files;
    buf deeds; /* of worker_deed, filled when it stops */
    uint32_t worker_count;
} tape;

/* Of one write, only so much is kept. */
enum { TAPE_LONGEST_PRINT = 8192 };

void tape_start(runtime *rt, size_t capacity);
const tape *tape_stop(void);

/* From 0, the oldest that is kept, to `count`. */
static inline const tape_event *tape_at(const tape *t, size_t index) {
    return &t->events[(t->written - t->count + index) % t->capacity];
}

/* As valid UTF-8, to be freed with g_free. */
char *tape_printed_text(const tape *t, const tape_event *print);

/* workers.c */
void workers_watch(size_t capacity);
void workers_stop(tape *t);
