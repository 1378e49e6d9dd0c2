/* Finds a lane whose jobs wait for a thread, and the line that filled it. */
#include "tools/doctor/examination.h"

/* A wait shorter than this hurts no one, however it compares with the job. */
#define NOTICEABLE_WAIT_NS (20 * NS_PER_MS)
enum { FEWEST_LONG_WAITS = 4 };

typedef struct {
    loop_task task;
    pool_lane lane;
    uint64_t jobs, run_ns;
} submitter;

static struct {
    submitter submitters[MOST_SUSPECTS];
    size_t count;
    uint64_t long_waits[LANE_COUNT];
    record_event working; /* the job whose RECORD_READY comes next */
} waits;

void pool_waits_note(const record_event *event) {
    if (event->step == RECORD_WORKING) waits.working = *event;
    if (event->step != RECORD_READY || event->task.id != waits.working.task.id) return;
    waits.long_waits[waits.working.lane] += waits.working.waited_ns >= NOTICEABLE_WAIT_NS;
    submitter *s = waits.submitters;
    while (s < waits.submitters + waits.count && (s->task.site != event->task.site || s->task.kind != event->task.kind)) s++;
    if (s == waits.submitters + MOST_SUSPECTS) return;
    if (s == waits.submitters + waits.count) waits.submitters[waits.count++] = (submitter){event->task, waits.working.lane};
    s->jobs++;
    s->run_ns += event->time_ns - waits.working.time_ns;
}

static void judge_lane(const patient *p, json_t *findings, pool_lane lane, const lane_totals *totals) {
    /* If the threads were mostly free, a job waited only because the system was slow to wake one. */
    bool was_full = totals->run_ns >= pool_lane_size() * MAX(totals->longest_wait_ns / 2, 5 * NOTICEABLE_WAIT_NS);
    if (waits.long_waits[lane] < FEWEST_LONG_WAITS || !was_full || 2 * totals->wait_ns < totals->run_ns) return;
    const submitter *worst = NULL;
    for (const submitter *s = waits.submitters; s < waits.submitters + waits.count; s++)
        if (s->lane == lane && s->task.site && (!worst || s->run_ns > worst->run_ns)) worst = s;
    if (!worst) return;

    double jobs = (double)totals->jobs, wait_ms = to_ms(totals->wait_ns) / jobs, run_ms = to_ms(totals->run_ns) / jobs;
    double full_share = (double)totals->run_ns / (double)pool_lane_size() / (double)patient_age_ns(p);
    json_t *finding = finding_add(p, findings, "threadpool", worst->task.site, MIN(full_share, 1));
    json_object_set_new(finding, "evidence",
                        json_pack("{ss ss sI sI sf sf sf}", "lane", monitor_lane_names[lane], "call", worst->task.kind,
                                  "threads", (json_int_t)pool_lane_size(), "jobs", (json_int_t)totals->jobs, "meanWait",
                                  wait_ms, "meanRun", run_ms, "longestWait", to_ms(totals->longest_wait_ns)));
    finding_say(finding, "summary",
                "%s jobs from this line filled the pool's %s lane, taking %.0f%% of its %zu threads' work. Its jobs waited "
                "%.0f ms on average, "
                "and %.0f ms at worst, to run for %.0f ms.",
                worst->task.kind, monitor_lane_names[lane], 100 * (double)worst->run_ns / (double)totals->run_ns,
                pool_lane_size(), wait_ms, to_ms(totals->longest_wait_ns), run_ms);
    unsigned cores = uv_available_parallelism();
    if (lane != LANE_CPU)
        finding_say(finding, "cure", "Raise UV_THREADPOOL_SIZE: these threads mostly wait, and need no core of their own.");
    else if (cores > pool_lane_size())
        finding_say(finding, "cure", "Set UV_THREADPOOL_SIZE=%u: there are cores for more threads.", cores);
    else
        finding_say(finding, "cure",
                    "More threads would not help on %u core%s. Make each job cheaper, admit fewer at a time, or add machines.",
                    cores, cores == 1 ? "" : "s");
}

void pool_waits_judge(const patient *p, json_t *findings) {
    loop_figures figures = monitor_figures(p->monitor);
    for (pool_lane lane = 0; lane < LANE_COUNT; lane++) judge_lane(p, findings, lane, &figures.lanes[lane]);
}
