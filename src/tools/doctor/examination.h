/* What the doctor gathers while the program runs. Each kind of evidence has a file that notes it and later judges it. */
#pragma once

#include <glib.h>

#include "builtins/loop/monitor.h"
#include "tools/profile/samples.h"

enum { DOCTOR_TICK_MS = 250, MOST_SUSPECTS = 500 };

typedef struct {
    runtime *rt;
    monitor *monitor;
    uint64_t started_ns;
    bool has_listened, is_listening;
} patient;

static inline double to_ms(uint64_t ns) {
    return (double)ns / NS_PER_MS;
}

static inline uint64_t patient_age_ns(const patient *p) {
    return loop_now_ns(&p->rt->loop) - p->started_ns;
}

/* findings.c */

/*
 * Adds {kind, file, line, excerpt, severity} to the list and returns it, for the caller to add "summary", "cure" and
 * "evidence". `severity` is roughly the share of the run that the trouble spoiled.
 */
json_t *finding_add(const patient *p, json_t *findings, const char *kind, uint32_t site_number, double severity);
PRINTF_LIKE(3, 4) void finding_say(json_t *finding, const char *field, const char *format, ...);
void findings_sort(json_t *findings);
void findings_print(const json_t *report, buf *text);

/* A JSON string of any bytes. */
json_t *json_text(const char *text);

/* blocks.c: sync-call, cpu, json, regex and starvation */

void blocks_start(patient *p);
void blocks_note_callback_start(void);
void blocks_note_inspection(void);
void blocks_note_queue_turned(void);
void blocks_note(const block *b);
void blocks_note_request(void);
void blocks_forget_start_up(void);
/* Takes the samples of the time since the last block. */
void blocks_take_other_samples(void (*visit)(const sample *s, void *data));
void blocks_judge(json_t *findings, json_t *report);

/* pool-waits.c: threadpool */

void pool_waits_note(const record_event *event);
void pool_waits_judge(const patient *p, json_t *findings);

/* handle-leaks.c: handle-leak. Counting gives the number of resources that keep the loop alive. */

size_t handle_leaks_count(patient *p);
void handle_leaks_judge(patient *p, json_t *findings);

/* memory-leaks.c: memory-leak */

/* May run the collector and a script. */
void memory_leaks_measure(const patient *p, size_t resident);
void memory_leaks_judge(const patient *p, json_t *findings);

/* timeline.c: what the page draws */

void timeline_note_block(const block *b, uint32_t request_number);
void timeline_add_point(const patient *p, size_t resident, size_t handles);
void timeline_note_request(const patient *p, uint32_t number, int status);
void timeline_report(json_t *report);
