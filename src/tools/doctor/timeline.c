/* Figures over time, and a stretch of requests, for the page. Both are bounded, however long the run. */
#include <time.h>

#include "tools/doctor/examination.h"

enum { MOST_POINTS = 1200, KEPT_REQUESTS = 256, REQUESTS_AFTER_BLOCK = 24, SHOWN_REQUESTS = 48 };
enum { TIME, DELAY, UTILIZATION, LONGEST, CPU, MEMORY, HANDLES, QUEUED, SERIES_COUNT };

static const char *const series_names[] = {"time", "delay",  "utilization", "longestCallback",
                                           "cpu",  "memory", "handles",     "poolQueue"};

typedef struct {
    uint32_t number;
    int status; /* 0 until it is answered */
    double start_ms, end_ms, blocked_ms;
    char route[ROUTE_SIZE];
} request;

static struct {
    double points[MOST_POINTS][SERIES_COUNT];
    size_t count, ticks_per_point, ticks;
    uint64_t last_ns, last_busy_ns, last_cpu_ns;

    request recent[KEPT_REQUESTS], shown[SHOWN_REQUESTS];
    uint32_t last_request, worst_request;
    uint64_t request_count, worst_block_ns;
    uint64_t first_request_ns, busy_at_first_ns, last_request_ns, busy_at_last_ns;
} timeline = {.ticks_per_point = 1};

/* Shares are averaged, and the rest keep their worst. */
static void merge(double *into, const double *point, double weight) {
    for (size_t s = 0; s < SERIES_COUNT; s++)
        into[s] = s == UTILIZATION || s == CPU ? into[s] + (point[s] - into[s]) * weight : MAX(into[s], point[s]);
}

void timeline_add_point(const patient *p, size_t resident, size_t handles) {
    uint64_t now_ns = patient_age_ns(p), cpu_ns = (uint64_t)clock() * (1000 * NS_PER_MS / CLOCKS_PER_SEC);
    monitor *m = p->monitor;
    double span = (double)MAX(now_ns - timeline.last_ns, 1), queued = 0;
    for (pool_lane lane = 0; lane < LANE_COUNT; lane++) queued += (double)pool_lane_load(lane).queued;
    uint64_t unpolled_ns = m->unpolled_since_ns ? p->started_ns + now_ns - m->unpolled_since_ns : 0;
    double point[] = {to_ms(now_ns) / 1000,
                      to_ms(MAX(m->recent_delay_ns, unpolled_ns)),
                      MIN(100, 100 * (double)(m->totals.busy_ns - timeline.last_busy_ns) / span),
                      to_ms(m->recent_callback_ns),
                      100 * (double)(cpu_ns - timeline.last_cpu_ns) / span,
                      (double)resident / (1024 * 1024),
                      (double)handles,
                      queued};
    m->recent_delay_ns = m->recent_callback_ns = 0;
    timeline.last_ns = now_ns, timeline.last_busy_ns = m->totals.busy_ns, timeline.last_cpu_ns = cpu_ns;

    if (timeline.ticks == 0 && timeline.count == MOST_POINTS) {
        for (size_t i = 0; i < MOST_POINTS / 2; i++) {
            merge(timeline.points[2 * i], timeline.points[2 * i + 1], 0.5);
            memmove(timeline.points[i], timeline.points[2 * i], sizeof point);
        }
        timeline.count /= 2;
        timeline.ticks_per_point *= 2;
    }
    if (timeline.ticks++ == 0) memcpy(timeline.points[timeline.count++], point, sizeof point);
    else merge(timeline.points[timeline.count - 1], point, 1 / (double)timeline.ticks);
    timeline.ticks %= timeline.ticks_per_point;
}

static void keep_shown(void) {
    for (uint32_t i = 0; i < SHOWN_REQUESTS; i++)
        timeline.shown[i] = timeline.recent[(timeline.last_request - (SHOWN_REQUESTS - 1 - i)) % KEPT_REQUESTS];
}

/* With a status of 0 the request has started; with another it has been answered. */
void timeline_note_request(const patient *p, uint32_t number, int status) {
    request *r = &timeline.recent[number % KEPT_REQUESTS];
    uint64_t now_ns = patient_age_ns(p);
    timeline.last_request_ns = now_ns;
    timeline.busy_at_last_ns = p->monitor->totals.busy_ns;
    if (status) {
        for (size_t i = 0; i <= SHOWN_REQUESTS; i++) {
            request *copy = i < SHOWN_REQUESTS ? &timeline.shown[i] : r;
            if (copy->number == number) copy->status = status, copy->end_ms = to_ms(now_ns);
        }
        return;
    }
    if (!timeline.request_count++) timeline.first_request_ns = now_ns, timeline.busy_at_first_ns = timeline.busy_at_last_ns;
    *r = (request){timeline.last_request = number, 0, to_ms(now_ns)};
    g_strlcpy(r->route, monitor_route(p->monitor, number), sizeof r->route);
    if (timeline.worst_block_ns && number == timeline.worst_request + REQUESTS_AFTER_BLOCK) keep_shown();
}

/* The requests that are shown are those around the worst block. */
void timeline_note_block(const block *b, uint32_t number) {
    request *r = &timeline.recent[number % KEPT_REQUESTS];
    if (number && r->number == number) r->blocked_ms += to_ms(b->wall_ns);
    if (b->own_ns <= timeline.worst_block_ns || !timeline.request_count) return;
    timeline.worst_block_ns = b->own_ns;
    timeline.worst_request = timeline.last_request;
}

void timeline_report(json_t *report) {
    json_t *series = json_object(), *requests = json_array();
    for (size_t s = 0; s < SERIES_COUNT; s++) {
        json_t *values = json_array();
        for (size_t i = 0; i < timeline.count; i++) json_array_append_new(values, json_real(timeline.points[i][s]));
        json_object_set_new(series, series_names[s], values);
    }
    if (!timeline.worst_block_ns || timeline.last_request < timeline.worst_request + REQUESTS_AFTER_BLOCK) keep_shown();
    for (const request *r = timeline.shown; r < timeline.shown + SHOWN_REQUESTS; r++)
        if (r->number && r->status)
            json_array_append_new(requests, json_pack("{ss si sf sf sf}", "route", r->route, "status", r->status, "start",
                                                      r->start_ms, "end", r->end_ms, "blocked", r->blocked_ms));
    uint64_t busy_ns = timeline.busy_at_last_ns - timeline.busy_at_first_ns;
    double headroom = busy_ns ? (double)(timeline.last_request_ns - timeline.first_request_ns) / (double)busy_ns : 0;
    json_object_set_new(report, "requestCount", json_integer((json_int_t)timeline.request_count));
    json_object_set_new(report, "headroom",
                        timeline.request_count >= 5 && headroom ? json_real(MAX(headroom, 1)) : json_null());
    if (timeline.request_count >= 5 && headroom >= 1.2)
        finding_say(report, "capacity", "The loop would be full at about %.1f times this traffic.", headroom);
    else if (timeline.request_count >= 5 && headroom) finding_say(report, "capacity", "This traffic already fills the loop.");
    json_object_set_new(report, "series", series);
    json_object_set_new(report, "requests", requests);
}
