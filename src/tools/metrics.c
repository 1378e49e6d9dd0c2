#include "tools/metrics.h"

#include <glib.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/thread.h"
#include "builtins/loop/monitor.h"
#include "formats/http/parser.h"

/* Clients are served one at a time, so none may take long. */
enum { CLIENT_TIMEOUT_MS = 2000, BACKLOG = 16 };

static struct {
    monitor *monitor;
    int socket;
} server;

static void family(buf *text, const char *name, const char *type, const char *help) {
    buf_printf(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void single(buf *text, const char *name, const char *type, const char *help, double value) {
    family(text, name, type, help);
    buf_printf(text, "%s %.9g\n", name, value);
}

static double seconds(uint64_t ns) {
    return (double)ns / 1e9;
}

static void write_lanes(buf *text, const loop_figures *f) {
    static const char *const families[][3] = {
        {"gyre_pool_queued_jobs", "gauge", "Jobs waiting for a thread of the lane."},
        {"gyre_pool_running_jobs", "gauge", "Jobs that threads of the lane are running."},
        {"gyre_pool_jobs_total", "counter", "Jobs of this loop that have finished."},
        {"gyre_pool_wait_seconds_total", "counter", "Time that those waited for a thread."},
        {"gyre_pool_run_seconds_total", "counter", "Time that those ran."},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        family(text, families[i][0], families[i][1], families[i][2]);
        for (pool_lane lane = 0; lane < LANE_COUNT; lane++) {
            lane_load load = pool_lane_load(lane);
            const lane_totals *t = &f->lanes[lane];
            double values[] = {(double)load.queued, (double)load.running, (double)t->jobs, seconds(t->wait_ns),
                               seconds(t->run_ns)};
            buf_printf(text, "%s{lane=\"%s\"} %.12g\n", families[i][0], monitor_lane_names[lane], values[i]);
        }
    }
}

static void write_metrics(buf *text) {
    loop_figures f = monitor_figures(server.monitor);
    family(text, "gyre_loop_delay_seconds", "summary",
           "How long an event would wait for the loop, sampled every 10 ms since the start.");
    buf_printf(text,
               "gyre_loop_delay_seconds{quantile=\"0.5\"} %.5f\ngyre_loop_delay_seconds{quantile=\"0.9\"} %.5f\n"
               "gyre_loop_delay_seconds{quantile=\"0.99\"} %.5f\ngyre_loop_delay_seconds{quantile=\"1\"} %.5f\n"
               "gyre_loop_delay_seconds_sum %.6f\ngyre_loop_delay_seconds_count %ju\n",
               seconds(f.delay_p50_ns), seconds(f.delay_p90_ns), seconds(f.delay_p99_ns), seconds(f.delay_most_ns),
               f.delay_mean_ns * (double)f.delay_samples / 1e9, (uintmax_t)f.delay_samples);
    single(text, "gyre_loop_busy_seconds_total", "counter", "Time in callbacks. Its rate is the loop's utilisation.",
           seconds(f.busy_ns));
    single(text, "gyre_loop_callbacks_total", "counter", "Callbacks run.", (double)f.callbacks);
    single(text, "gyre_loop_blocked_seconds", "gauge", "How long the present callback has been running.",
           seconds(f.running_ns));
    single(text, "gyre_loop_longest_callback_seconds", "gauge", "The longest callback since the start.",
           seconds(f.longest_callback_ns));
    family(text, "gyre_loop_phase_seconds_total", "counter", "Time in the finished callbacks of each phase.");
    for (size_t i = 0; i < PHASE_COUNT; i++)
        buf_printf(text, "gyre_loop_phase_seconds_total{phase=\"%s\"} %.6f\n", monitor_phase_names[i], seconds(f.phase_ns[i]));
    write_lanes(text, &f);
    size_t resident;
    if (uv_resident_set_memory(&resident) == 0)
        single(text, "process_resident_memory_bytes", "gauge", "Resident memory.", (double)resident);
    single(text, "process_cpu_seconds_total", "counter", "CPU time of every thread.", (double)clock() / CLOCKS_PER_SEC);
}

/* The status that the client's request earns; 0 if it sent none in time. */
static int read_request(int client) {
    http_parser parser;
    http_parser_init(&parser, HTTP_REQUESTS);
    int status = 0;
    for (int64_t end = g_get_monotonic_time() / 1000 + CLIENT_TIMEOUT_MS, left;
         !status && (left = end - g_get_monotonic_time() / 1000) > 0;) {
        uint8_t room[4096];
        ssize_t count = poll(&(struct pollfd){client, POLLIN}, 1, (int)left) > 0 ? read(client, room, sizeof room) : 0;
        if (count <= 0) break;
        bytes input = bytes_at(room, (size_t)count);
        http_part part;
        http_event event = http_parse(&parser, &input, &part);
        if (event == HTTP_FAILED) status = 400;
        if (event != HTTP_HEAD) continue;
        bool is_known = bytes_equal(part.text, BYTES("/")) || bytes_starts_with(part.text, BYTES("/metrics"));
        status = strcmp(http_methods[parser.method], "GET") != 0 ? 405 : is_known ? 200 : 404;
    }
    http_parser_free(&parser);
    return status;
}

static void *serve(void *unused) {
    (void)unused;
    pthread_setname_np(pthread_self(), "gyre-metrics");
    for (;;) {
        int client = accept4(server.socket, NULL, NULL, SOCK_CLOEXEC);
        /* Descriptors have probably run out. */
        if (client < 0) uv_sleep(100);
        int status = client < 0 ? 0 : read_request(client);
        buf body = {0}, response = {0};
        if (status == 200) write_metrics(&body);
        buf_printf(&response,
                   "HTTP/1.1 %d %s\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nContent-Length: "
                   "%zu\r\nConnection: close\r\n\r\n%s",
                   status, status == 200 ? "OK" : "Refused", body.length, buf_text(&body));
        /* It fits in the socket's buffer. */
        if (status) send(client, response.data, response.length, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (client >= 0) close(client);
        buf_free(&body);
        buf_free(&response);
    }
    return NULL;
}

/* NULL, or what went wrong. */
static const char *listen_on(const char *address, arena *a) {
    const char *colon = strrchr(address, ':'), *port = colon ? colon + 1 : address;
    bool bracketed = colon && *address == '[' && colon[-1] == ']';
    const char *host = colon && colon > address
                           ? arena_copy_text(a, bytes_at(address + bracketed, (size_t)(colon - address - 2 * bracketed)))
                           : "127.0.0.1";
    if (!g_ascii_string_to_unsigned(port, 10, 1, UINT16_MAX, NULL, NULL)) return "it needs a port from 1 to 65535";
    struct addrinfo *found;
    int failure = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure) return gai_strerror(failure);
    server.socket = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool listens = server.socket >= 0 && setsockopt(server.socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
                   bind(server.socket, found->ai_addr, found->ai_addrlen) == 0 && listen(server.socket, BACKLOG) == 0;
    const char *problem = listens ? NULL : strerror(errno);
    freeaddrinfo(found);
    return problem;
}

bool metrics_start(runtime *rt, const char *address) {
    server.monitor = monitor_of(rt);
    const char *problem = listen_on(address, js_scratch(rt->env));
    pthread_t thread;
    int status = problem ? 0 : thread_start(&thread, serve, NULL);
    if (status < 0) problem = strerror(-status);
    if (problem) fprintf(stderr, "gyre: --metrics=%s: %s\n", address, problem);
    return !problem;
}
