#include "builtins/loop/monitor.h"

#include <glib.h>
#include <stdio.h>

#include "base/memory.h"
#include "engine/interrupts.h"
#include "runtime/watch.h"

/* Delay is what an event would wait, if one came at each multiple of this. Nothing has to wake up to measure it. */
#define PROBE_NS (10 * NS_PER_MS)

/* Looking at the stack takes some microseconds, so on average it is done no more often than this. */
#define STACK_LOOK_NS (NS_PER_MS / 2)
enum { STACK_LOOK_BURST = 200, DELAY_UNIT_NS = 1024 };

const char *const monitor_phase_names[] = {"main", "timers", "pending", "poll", "immediates", "close"};
const char *const monitor_lane_names[] = {"cpu", "file", "dns"};

#define EACH_LISTENER(l, m) \
    for (monitor_listener * (l) = (monitor_listener *)(m)->listeners.next; &(l)->link != &(m)->listeners; \
         (l) = (monitor_listener *)(l)->link.next)

/* Delay */

static void record_probes(histogram *delays, uint64_t *next_probe_ns, uint64_t busy_from_ns, uint64_t now_ns) {
    if (*next_probe_ns < busy_from_ns) {
        uint64_t idle_probes = (busy_from_ns - *next_probe_ns + PROBE_NS - 1) / PROBE_NS;
        histogram_record(delays, 0, idle_probes);
        *next_probe_ns += idle_probes * PROBE_NS;
    }
    for (; *next_probe_ns < now_ns; *next_probe_ns += PROBE_NS) histogram_record(delays, now_ns - *next_probe_ns, 1);
}

static void on_poll(monitor *m, uint64_t now_ns) {
    if (!m->unpolled_since_ns) return;
    m->recent_delay_ns = MAX(m->recent_delay_ns, now_ns - m->unpolled_since_ns);
    pthread_mutex_lock(&m->lock);
    record_probes(&m->delays, &m->next_probe_ns, m->unpolled_since_ns, now_ns);
    m->unpolled_since_ns = 0;
    pthread_mutex_unlock(&m->lock);
}

/* Blame */

static bool may_look_at_stack(monitor *m, uint64_t now_ns) {
    uint64_t spent_until = MAX(m->locate_credit_ns, now_ns - MIN(now_ns, STACK_LOOK_BURST * STACK_LOOK_NS));
    if (spent_until > now_ns) return false;
    m->locate_credit_ns = spent_until + STACK_LOOK_NS;
    return true;
}

static void blame_running_line(monitor *m, bool is_sync_call) {
    blame found = blame_here(m->rt);
    if (!found.site) return;
    /* A script is interrupted only at a loop's head or a function's start. */
    m->interrupted_site = found.site;
    if (!is_sync_call && !*found.callee && !*found.package) found.site = sites_loop_at(m->rt, found.site);
    buf place = {0};
    site_describe(sites_get(m->rt, found.site), &place);
    pthread_mutex_lock(&m->lock);
    m->current.blame = found;
    m->current.is_sync_call = is_sync_call;
    g_strlcpy(m->current.place, buf_text(&place), sizeof m->current.place);
    pthread_mutex_unlock(&m->lock);
    buf_free(&place);
}

/* A call that never returns cannot be asked later, so its caller is noted first. */
static void on_call_start(monitor *m, const record_event *event) {
    if (m->call_depth++ || !m->current.number) return;
    m->before_call = m->current;
    if (may_look_at_stack(m, event->time_ns)) blame_running_line(m, true);
    pthread_mutex_lock(&m->lock);
    m->call_start_ns = event->time_ns;
    pthread_mutex_unlock(&m->lock);
}

static void on_call_end(monitor *m, const record_event *event) {
    if (!m->call_depth || --m->call_depth || !m->call_start_ns) return;
    uint64_t took_ns = event->time_ns - m->call_start_ns;
    /* The call keeps the blame if it is the longest so far, and such calls have taken most of this callback's time. */
    bool is_culprit =
        took_ns >= m->longest_call_ns && 2 * (m->current.waiting_ns + took_ns) > event->time_ns - m->current.start_ns;
    m->longest_call_ns = MAX(m->longest_call_ns, took_ns);
    if (is_culprit && took_ns > 10 * STACK_LOOK_NS) blame_running_line(m, true);
    pthread_mutex_lock(&m->lock);
    if (!is_culprit) m->current = m->before_call;
    m->current.waiting_ns += took_ns;
    m->call_start_ns = 0;
    pthread_mutex_unlock(&m->lock);
}

static void on_inspection(js_env *env) {
    monitor *m = monitor_of(runtime_of(env));
    if (!m->current.number || m->call_depth) return;
    if (2 * m->current.waiting_ns < loop_now_ns(&m->rt->loop) - m->current.start_ns) blame_running_line(m, false);
    EACH_LISTENER(l, m) if (l->on_inspection) l->on_inspection(l);
}

static uint32_t locate(loop_record *record, const loop_task *task) {
    monitor *m = container_of(record, monitor, record);
    if (!m->locates || g_str_has_prefix(task->kind, "HTTP")) return 0;
    uint32_t here = may_look_at_stack(m, loop_now_ns(&m->rt->loop)) ? blame_here(m->rt).site : 0;
    /* An interval is started again by gyre, not by the line that made it. */
    return here || task->kind != m->running.kind ? here : m->running.site;
}

/* Callbacks */

uint64_t monitor_cpu_ns(const monitor *m) {
    struct timespec used = {0};
    clock_gettime(m->sentry.cpu_clock, &used);
    return (uint64_t)used.tv_sec * 1000 * NS_PER_MS + (uint64_t)used.tv_nsec;
}

block monitor_measure(monitor *m, uint64_t now_ns) {
    block b = m->current;
    b.wall_ns = now_ns - MIN(now_ns, b.start_ns);
    if (m->call_start_ns) b.waiting_ns += now_ns - MIN(now_ns, m->call_start_ns);
    b.own_ns = MIN(b.wall_ns, monitor_cpu_ns(m) - m->cpu_at_start_ns + b.waiting_ns);
    return b;
}

static void begin_callback(monitor *m, const char *kind, uint32_t request, uint64_t now_ns) {
    if (m->depth++) return;
    m->longest_call_ns = 0;
    pthread_mutex_lock(&m->lock);
    block *b = &m->current;
    b->number = ++m->totals.callbacks;
    b->kind = kind;
    b->start_ns = now_ns;
    b->waiting_ns = b->blame.site = b->is_sync_call = 0;
    *b->blame.callee = *b->blame.package = *b->place = 0;
    g_strlcpy(b->route, monitor_route(m, request), sizeof b->route);
    m->cpu_at_start_ns = m->sentry.cpu_ns;
    if (!m->unpolled_since_ns) m->unpolled_since_ns = now_ns;
    if (m->sentry.parked) sem_post(&m->sentry.wakeups);
    m->sentry.parked = false;
    pthread_mutex_unlock(&m->lock);
}

static void end_callback(monitor *m, uint64_t now_ns) {
    if (!m->depth || --m->depth) return;
    uint64_t took_ns = now_ns - m->current.start_ns;
    bool is_long = m->sentry.started && took_ns >= m->sentry.period_ns;
    m->recent_callback_ns = MAX(m->recent_callback_ns, took_ns);
    block ended;
    pthread_mutex_lock(&m->lock);
    if (is_long) ended = monitor_measure(m, now_ns);
    m->current.number = 0;
    m->totals.busy_ns += took_ns;
    m->totals.phase_ns[m->phase] += took_ns;
    m->totals.longest_callback_ns = MAX(m->totals.longest_callback_ns, took_ns);
    if (is_long) m->sentry.cpu_ns = monitor_cpu_ns(m);
    pthread_mutex_unlock(&m->lock);
    if (!is_long) return;
    EACH_LISTENER(l, m) if (l->on_block && ended.own_ns >= l->threshold_ns) l->on_block(l, &ended);
}

static void on_phase(monitor *m, const record_event *event) {
    if (m->depth) end_callback(m, event->time_ns);
    m->phase = event->phase;
    if (event->phase == PHASE_POLL) on_poll(m, event->time_ns);
    if (event->phase == PHASE_IMMEDIATES && m->rt->loop.immediates.waiting) {
        m->rt->loop.current_tag = 0;
        m->running = (loop_task){0};
        begin_callback(m, "Immediate", 0, event->time_ns);
    }
}

static void on_job_step(monitor *m, const record_event *event) {
    pthread_mutex_lock(&m->lock);
    if (event->step == RECORD_WORKING) m->last_lane = event->lane;
    lane_totals *lane = &m->totals.lanes[m->last_lane];
    if (event->step == RECORD_WORKING) {
        lane->jobs++;
        lane->wait_ns += event->waited_ns;
        lane->longest_wait_ns = MAX(lane->longest_wait_ns, event->waited_ns);
    } else {
        lane->run_ns += event->time_ns - m->work_start_ns;
    }
    m->work_start_ns = event->step == RECORD_WORKING ? event->time_ns : 0;
    pthread_mutex_unlock(&m->lock);
}

static void on_event(loop_record *record, const record_event *event) {
    monitor *m = container_of(record, monitor, record);
    switch (event->step) {
    case RECORD_STARTED:
        if (!m->depth) m->running = event->task;
        begin_callback(m, event->task.kind, event->task.tag, event->time_ns);
        break;
    case RECORD_ENDED: end_callback(m, event->time_ns); break;
    case RECORD_PHASE: on_phase(m, event); break;
    case RECORD_BLOCKING: on_call_start(m, event); break;
    case RECORD_UNBLOCKED: on_call_end(m, event); break;
    case RECORD_WORKING:
    case RECORD_READY:
        /* A job's two come one after the other. */
        if (event->step == RECORD_WORKING || m->work_start_ns) on_job_step(m, event);
        break;
    case RECORD_SCHEDULED:
    case RECORD_CANCELLED: break;
    }
    EACH_LISTENER(l, m) if (l->on_event) l->on_event(l, event);
}

/* Requests */

uint32_t monitor_note_request(monitor *m, bytes method, bytes target) {
    if (!m->routes) m->routes = memory_zeroed((size_t)KEPT_ROUTES * ROUTE_SIZE);
    char *route = m->routes[++m->last_route % KEPT_ROUTES];
    size_t length = MIN(method.length, ROUTE_SIZE / 2);
    memcpy(route, method.data, length);
    route[length++] = ' ';
    /* Only printable ASCII is kept, since routes go to terminals and logs. */
    for (size_t i = 0; i < target.length && length < ROUTE_SIZE - 1 && target.data[i] != '?' && target.data[i] != '#'; i++)
        route[length++] = g_ascii_isgraph(target.data[i]) ? (char)target.data[i] : '.';
    route[length] = 0;
    pthread_mutex_lock(&m->lock);
    memcpy(m->current.route, route, length + 1);
    pthread_mutex_unlock(&m->lock);
    return m->rt->loop.current_tag = m->last_route;
}

const char *monitor_route(const monitor *m, uint32_t request) {
    return request && m->routes && m->last_route - request < KEPT_ROUTES ? m->routes[request % KEPT_ROUTES] : "";
}

/* The monitor itself */

loop_figures monitor_figures(monitor *m) {
    pthread_mutex_lock(&m->lock);
    uint64_t now_ns = loop_now_ns(&m->rt->loop), next_probe_ns = m->next_probe_ns;
    loop_figures figures = m->totals;
    figures.elapsed_ns = now_ns - m->started_ns;
    figures.running_ns = m->current.number ? now_ns - m->current.start_ns : 0;
    /* A copy takes in the delay so far of the stretch that has not ended. */
    histogram delays;
    histogram_init(&delays, DELAY_UNIT_NS, UINT64_MAX, 2);
    histogram_add(&delays, &m->delays);
    uint64_t busy_from_ns = m->unpolled_since_ns ? m->unpolled_since_ns : now_ns;
    pthread_mutex_unlock(&m->lock);

    record_probes(&delays, &next_probe_ns, busy_from_ns, now_ns);
    figures.busy_ns += figures.running_ns;
    figures.longest_callback_ns = MAX(figures.longest_callback_ns, figures.running_ns);
    figures.delay_p50_ns = histogram_percentile(&delays, 50);
    figures.delay_p90_ns = histogram_percentile(&delays, 90);
    figures.delay_p99_ns = histogram_percentile(&delays, 99);
    figures.delay_most_ns = histogram_most(&delays);
    figures.delay_samples = delays.count;
    figures.delay_mean_ns = delays.count ? histogram_mean(&delays) : 0;
    histogram_reset(&delays);
    return figures;
}

void monitor_listen(monitor *m, monitor_listener *listener) {
    pthread_mutex_lock(&m->lock);
    list_append(&m->listeners, &listener->link);
    uint64_t period_ns = CLAMP(listener->threshold_ns / 4, NS_PER_MS / 2, 50 * NS_PER_MS);
    if (!m->sentry.period_ns || period_ns < m->sentry.period_ns) m->sentry.period_ns = period_ns;
    pthread_mutex_unlock(&m->lock);
    if (!m->sentry.started) sentry_start(m);
    /* Each inspection throws optimised code away, so they are not made much more often than this. */
    uint64_t inspection_ns = listener->inspection_ns ? listener->inspection_ns
                                                     : CLAMP(listener->threshold_ns * 2 / 3, 5 * NS_PER_MS, 100 * NS_PER_MS);
    if (!m->inspection_ns || inspection_ns < m->inspection_ns) m->inspection_ns = inspection_ns;
    js_inspect_long_scripts(m->rt->env, (double)m->inspection_ns / 1e9, on_inspection);
}

static void monitor_init(runtime *rt, void *state) {
    monitor *m = state;
    m->rt = rt;
    m->record = (loop_record){.locate = locate, .on_event = on_event};
    pthread_mutex_init(&m->lock, NULL);
    list_init(&m->listeners);
    histogram_init(&m->delays, DELAY_UNIT_NS, UINT64_MAX, 2);
    pthread_getcpuclockid(pthread_self(), &m->sentry.cpu_clock);
    m->started_ns = m->next_probe_ns = loop_now_ns(&rt->loop);
    m->sentry.cpu_ns = monitor_cpu_ns(m);
    m->phase = rt->loop.phase;
    watch_with(rt, &m->record);
    /* A script that is running has started it, and the end of that callback is still to come. */
    if (rt->depth) begin_callback(m, "start", 0, m->started_ns);
}

static void monitor_destroy(runtime *rt, void *state) {
    monitor *m = state;
    watch_with(rt, NULL);
    js_inspect_long_scripts(rt->env, 0, NULL);
    if (m->sentry.started) sentry_stop(m);
    for (list *link; (link = list_shift(&m->listeners));) {
        monitor_listener *listener = container_of(link, monitor_listener, link);
        if (listener->on_end) listener->on_end(listener);
    }
    histogram_reset(&m->delays);
    free(m->routes);
}

monitor *monitor_of(runtime *rt) {
    static runtime_state_type type = {sizeof(monitor), monitor_init, monitor_destroy};
    return runtime_state(rt, &type);
}
