/* Joins the monitor to the files that gather evidence, and ends the examination. */
#include "tools/doctor/doctor.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <unistd.h>

#include "engine/profiler.h"
#include "loop/timers.h"
#include "tools/doctor/examination.h"
#include "tools/flags.h"
#include "tools/output.h"
#include "tools/ui/page.h"

enum { REPORT_VERSION = 1, EXIT_FINDINGS = 1, EXIT_TROUBLE = 9, BLOCK_MS = 20, INSPECTION_MS = 25 };

/* How the child behind --load says that it has finished. Programs have no use for it. */
#define LOAD_DONE (SIGRTMIN + 6)

static const char HELP[] = "Usage: gyre doctor [OPTIONS] [GYRE'S OPTIONS] FILE [ARGUMENTS]\n\n"
                           "Runs FILE until it ends or gets Ctrl-C or SIGTERM. Then says what blocked its event loop, filled "
                           "its thread pool or leaked,\n"
                           "with the line and the cure.\n\n"
                           "  --out FILE           where to write the page (default gyre-doctor.html)\n"
                           "  --json FILE          also write the report as JSON\n"
                           "  --load URL           once it listens, send GET requests from 10 clients for 5 s, then stop it; a "
                           "path means its own port\n"
                           "  --fail-on-findings   exit with 1 if there is a finding\n";

static struct {
    const char *page_path, *json_path, *load_url, *script;
    bool fails_on_findings;
    output_file page, json;
    patient patient;
    monitor_listener listener;
    loop_timer timer;
    uint64_t start_up_callback; /* the one in which it first listened */
    bool is_examining;          /* the doctor's own work is running, and is no block of the program's */
    volatile sig_atomic_t stop_signal;
} doctor = {.page_path = "gyre-doctor.html"};

bool doctor_configure(char ***words, int *code) {
    bool wants_help = false;
    const tool_flag flags[] = {
        {"--out", .text = &doctor.page_path}, {"--json", .text = &doctor.json_path},
        {"--load", .text = &doctor.load_url}, {"--fail-on-findings", .given = &doctor.fails_on_findings},
        {"--help", .given = &wants_help},     {0},
    };
    *code = EXIT_TROUBLE;
    if (!tool_take_flags("doctor", flags, words)) return false;
    if (wants_help || !**words) {
        fputs(HELP, wants_help ? stdout : stderr);
        if (wants_help) *code = 0;
        return false;
    }
    const char *url = doctor.load_url;
    if (url && *url != '/' && !g_str_has_prefix(url, "http://") && !g_str_has_prefix(url, "https://")) {
        fprintf(stderr, "gyre doctor: --load needs an http or https URL, or a path, not \"%s\"\n", url);
        return false;
    }
    for (char **word = *words; *word && !doctor.script; word++)
        if (**word != '-') doctor.script = *word;
    return (!doctor.json_path || output_open(&doctor.json, "gyre doctor", doctor.json_path)) &&
           output_open(&doctor.page, "gyre doctor", doctor.page_path);
}

/* The report */

static json_t *make_report(void) {
    patient *p = &doctor.patient;
    json_t *findings = json_array();
    json_t *report = json_pack("{si so so sf}", "version", REPORT_VERSION, "findings", findings, "script",
                               json_text(doctor.script ? doctor.script : ""), "duration", to_ms(patient_age_ns(p)));
    blocks_judge(findings, report);
    pool_waits_judge(p, findings);
    handle_leaks_judge(p, findings);
    memory_leaks_judge(p, findings);
    findings_sort(findings);
    timeline_report(report);
    return report;
}

static int finish(int code) {
    if (gettid() != getpid()) return code;
    monitor *m = doctor.patient.monitor;
    pthread_mutex_lock(&m->lock);
    block unfinished = monitor_measure(m, loop_now_ns(&m->rt->loop));
    pthread_mutex_unlock(&m->lock);
    if (unfinished.number && unfinished.own_ns >= doctor.listener.threshold_ns)
        doctor.listener.on_block(&doctor.listener, &unfinished);
    doctor.is_examining = true;

    json_t *report = make_report();
    char *json = json_dumps(report, JSON_COMPACT | JSON_REAL_PRECISION(8));
    buf text = {0}, html = {0};
    findings_print(report, &text);
    page_write(&(page){"gyre doctor", (const char *const[]){"uplot.css", "tools/doctor/page/doctor.css", NULL},
                       (const char *const[]){"tools/doctor/page/main", "tools/doctor/page/charts", "tools/doctor/page/flame",
                                             "tools/doctor/page/requests", "uplot", NULL},
                       bytes_of_text(json)},
               &html);
    bool written = output_write(&doctor.page, buf_bytes(&html));
    if (written) buf_printf(&text, "The page is %s\n", doctor.page_path);
    if (doctor.json_path) written &= output_write(&doctor.json, bytes_of_text(json));
    bytes_write_all(buf_bytes(&text), STDERR_FILENO);
    bool fails = doctor.fails_on_findings && json_array_size(json_object_get(report, "findings"));
    buf_free(&text);
    buf_free(&html);
    free(json);
    json_decref(report);
    return fails ? EXIT_FINDINGS : written ? code : EXIT_TROUBLE;
}

/* Stopping */

static void on_signal(int number) {
    doctor.stop_signal = number;
}

/* Stopping the program is how an examination usually ends, so it is no failure. */
static void stop_if_asked(void) {
    if (doctor.stop_signal) runtime_end_process(0);
}

static int listening_port(event_loop *loop) {
    LIST_EACH (link, &loop->handles) {
        const loop_handle *handle = container_of(link, loop_handle, link);
        struct sockaddr_in6 address;
        int size = sizeof address;
        if (strcmp(handle->task.kind, "TCPServerWrap") == 0 &&
            uv_tcp_getsockname((uv_tcp_t *)handle->uv, (struct sockaddr *)&address, &size) == 0)
            return ntohs(address.sin6_port);
    }
    return 0;
}

static void start_load(runtime *rt) {
    arena *scratch = js_scratch(rt->env);
    const char *url = *doctor.load_url == '/'
                          ? arena_printf(scratch, "http://localhost:%d%s", listening_port(&rt->loop), doctor.load_url)
                          : doctor.load_url;
    const char *argv[] = {"gyre", "--expose-internals",
                          "-e",   "require('gyre:internal/tools/doctor/load')",
                          url,    arena_printf(scratch, "%d", LOAD_DONE),
                          NULL};
    doctor.load_url = NULL;
    pid_t child;
    int error = posix_spawn(&child, "/proc/self/exe", NULL, NULL, (char **)argv, environ);
    if (error) fprintf(stderr, "gyre doctor: cannot start the load: %s\n", strerror(error));
}

/* Listening to the monitor */

static void on_tick(event_loop *loop, loop_timer *timer) {
    patient *p = &doctor.patient;
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    timeline_add_point(p, resident, handle_leaks_count(p));
    stop_if_asked();
    if (doctor.load_url && p->is_listening) start_load(p->rt);
    memory_leaks_measure(p, resident);
    timer_start(loop, timer, DOCTOR_TICK_MS);
}

static void on_event(monitor_listener *listener, const record_event *event) {
    (void)listener;
    pool_waits_note(event);
    if (event->step == RECORD_STARTED || event->step == RECORD_PHASE) blocks_note_callback_start();
    if (event->step != RECORD_SCHEDULED || doctor.patient.has_listened || strcmp(event->task.kind, "TCPServerWrap") != 0)
        return;
    /* Whatever a server does before it listens is start-up. */
    doctor.patient.has_listened = true;
    doctor.start_up_callback = doctor.patient.monitor->current.number;
    blocks_forget_start_up();
}

static void on_block(monitor_listener *listener, const block *b) {
    (void)listener;
    if (doctor.is_examining || b->number == doctor.start_up_callback) return;
    blocks_note(b);
    timeline_note_block(b, doctor.patient.rt->loop.current_tag);
}

static void on_inspection(monitor_listener *listener) {
    (void)listener;
    if (doctor.is_examining) return;
    blocks_note_inspection();
    stop_if_asked();
    js_env *env = doctor.patient.rt->env;
    js_value hooks = js_call(env, js_get(env, js_env_calls(env), "require"), JS_VALUES(js_text(env, "tools/doctor/hooks")));
    if (!js_call(env, js_get(env, hooks, "probeQueues"), 0, NULL)) js_catch(env);
}

bool doctor_start(runtime *rt) {
    if (!js_profiler_start(rt->env)) {
        fputs("gyre doctor: this build of the engine has no profiler\n", stderr);
        return false;
    }
    doctor.patient = (patient){rt, monitor_of(rt), loop_now_ns(&rt->loop)};
    doctor.patient.monitor->locates = true;
    blocks_start(&doctor.patient);
    doctor.listener = (monitor_listener){.threshold_ns = BLOCK_MS * NS_PER_MS,
                                         .inspection_ns = INSPECTION_MS * NS_PER_MS,
                                         .on_block = on_block,
                                         .on_inspection = on_inspection,
                                         .on_event = on_event};
    monitor_listen(doctor.patient.monitor, &doctor.listener);
    rt->preload = "tools/doctor/hooks";
    timer_init(&doctor.timer, "Doctor", on_tick);
    doctor.timer.referenced = false;
    timer_start(&rt->loop, &doctor.timer, DOCTOR_TICK_MS);

    /* A second signal ends a process that is stuck where the first cannot be acted on. */
    struct sigaction stop = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    const int signals[] = {SIGINT, SIGTERM, LOAD_DONE};
    for (size_t i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &stop, NULL);
    runtime_before_end(finish);
    return true;
}

/* For hooks.js and growth.js */

static js_value note_request(js_env *env, const js_arg *arg) {
    if (!arg[1].integer) blocks_note_request();
    timeline_note_request(&doctor.patient, (uint32_t)arg[0].integer, (int)arg[1].integer);
    return js_undefined(env);
}

static js_value queue_turned(js_env *env, const js_arg *arg) {
    (void)arg;
    blocks_note_queue_turned();
    return js_undefined(env);
}

static js_value site_here(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_number(env, blame_here(runtime_of(env)).site);
}

static const js_binding bindings[] = {
    {"noteRequest", note_request, {ARG_UINT32("number"), ARG_INT32("status")}},
    {"queueTurned", queue_turned},
    {"siteHere", site_here},
    {0},
};

JS_MODULE(doctor, bindings);
