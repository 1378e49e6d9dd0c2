/*
 * The event record: what happened to each piece of deferred work, and when. The loop writes it only while someone watches.
 * It keeps the latest events, and counts those it has dropped.
 */
#pragma once

#include "base/check.h"

typedef enum { PHASE_MAIN, PHASE_TIMERS, PHASE_PENDING, PHASE_POLL, PHASE_IMMEDIATES, PHASE_CLOSE } loop_phase;

typedef enum {
    RECORD_SCHEDULED,
    RECORD_WORKING, /* a pool thread took it up */
    RECORD_READY,
    RECORD_STARTED,
    RECORD_ENDED,
    RECORD_CANCELLED, /* or, for a handle, closed */
    RECORD_PHASE,     /* the loop entered a phase; there is no task */
    RECORD_BLOCKING,  /* a slow synchronous call, named by its task's kind, started */
    RECORD_UNBLOCKED,
} record_step;

/* The identity of a timer, tick, immediate, request, handle or pool job. */
typedef struct {
    uint64_t id;
    uint64_t cause;   /* the id of the work whose callback scheduled it; 0 for the main script */
    const char *kind; /* a literal, such as "Timeout" or "crypto.pbkdf2" */
    uint32_t site;    /* the line that scheduled it, as the watcher's `locate` numbered it; else 0 */
    uint32_t tag;     /* the loop's `current_tag` when it was scheduled; 0 for a handle, which outlives what made it */
} loop_task;

typedef struct {
    loop_task task;
    uint64_t time_ns;
    record_step step;
    loop_phase phase;
    uint8_t lane; /* these three for RECORD_WORKING */
    uint64_t waited_ns;
    uint16_t thread;   /* of that lane, from 1; 0 if no pool thread did the work */
    bool is_handle;    /* these three for RECORD_SCHEDULED */
    uint32_t delay_ms; /* 0 unless it is a timer */
    uint64_t deadline_ms;
} record_event;

typedef struct loop_record {
    record_event *events;
    size_t capacity;
    uint64_t written, read, dropped;
    /* Optional: numbers the source line that is running. */
    uint32_t (*locate)(struct loop_record *record, const loop_task *task);
    /* Optional: sees each event as it is written. With it, the capacity may be 0. */
    void (*on_event)(struct loop_record *record, const record_event *event);
    struct loop_record *next; /* optional: is written to as well */
} loop_record;

void record_init(loop_record *record, size_t capacity);
void record_free(loop_record *record);
void record_write(loop_record *record, record_event event);

/* Takes the oldest event that is still held. False when there is none. */
bool record_read(loop_record *record, record_event *event);
