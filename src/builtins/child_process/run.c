/* A child that runs to its end while this thread waits, feeding and draining its pipes. */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "builtins/child_process/launch.h"
#include "loop/policy.h"
#include "runtime/runtime.h"

enum { READ_SIZE = 64 * 1024 };

typedef struct {
    bytes input;
    buf output;
} traffic;

typedef struct {
    launched process;
    size_t count;
    struct pollfd *polled; /* the pipes and then the pidfd; -1 once closed */
    traffic *pipes;
    double room; /* how much more output is allowed */
} run;

static void close_polled(struct pollfd *entry) {
    if (entry->fd >= 0) close(entry->fd);
    entry->fd = -1;
}

/* A child need not read all of its input. */
static void feed(struct pollfd *entry, bytes *input) {
    ssize_t sent = input->length ? send(entry->fd, input->data, input->length, MSG_DONTWAIT | MSG_NOSIGNAL) : 0;
    if (sent < 0 && errno == EAGAIN) return;
    *input = bytes_slice(*input, sent < 0 ? input->length : (size_t)sent, input->length);
    if (input->length) return;
    shutdown(entry->fd, SHUT_WR);
    entry->events = POLLIN;
}

static int drain(run *r, struct pollfd *entry, buf *output) {
    if (!buf_try_reserve(output, READ_SIZE)) return -ENOMEM;
    ssize_t count = recv(entry->fd, output->data + output->length, READ_SIZE, MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN)) close_polled(entry);
    if (count <= 0) return 0;
    output->length += (size_t)count;
    r->room -= (double)count;
    return r->room < 0 ? -ENOBUFS : 0;
}

/* Until the child has ended and every pipe but its standard input has closed. 0 or a negative errno. */
static int exchange(run *r, double timeout_ms) {
    /* The child lives in real time, whatever the loop's clock says. */
    double deadline_ms = (double)uv_hrtime() / NS_PER_MS + timeout_ms;
    for (;;) {
        bool waits = false;
        for (size_t i = 1; i <= r->count; i++) waits |= r->polled[i].fd >= 0;
        if (!waits) return 0;
        double left_ms = deadline_ms - (double)uv_hrtime() / NS_PER_MS;
        if (left_ms <= 0) return -ETIMEDOUT;
        if (poll(r->polled, r->count + 1, (int)fmin(ceil(left_ms), INT_MAX)) <= 0) continue;

        if (r->polled[r->count].revents) close_polled(&r->polled[r->count]);
        for (size_t i = 0; i < r->count; i++) {
            struct pollfd *entry = &r->polled[i];
            if (entry->revents & POLLOUT) feed(entry, &r->pipes[i].input);
            int status = entry->revents & ~POLLOUT ? drain(r, entry, &r->pipes[i].output) : 0;
            if (status < 0) return status;
        }
    }
}

/*
 * Gives what came out of each pipe, with the pid, a negative errno or 0, and what launch_reap gave in the slots; or a negative
 * errno if nothing was started.
 */
static js_value run_child(js_env *env, const js_arg *arg) {
    const js_arg *inputs = &arg[LAUNCH_PARAMETER_COUNT], *timeout = inputs + 1, *most_output = inputs + 2,
                 *kill_signal = inputs + 3;
    const int32_t *stdio = (const int32_t *)(void *)arg[LAUNCH_STDIO].bytes.data;
    run r = {.count = arg[LAUNCH_STDIO].bytes.length / sizeof *stdio, .room = most_output->number};
    r.polled = arena_allocate(js_scratch(env), (r.count + 1) * sizeof *r.polled);
    r.pipes = memset(arena_allocate(js_scratch(env), r.count * sizeof *r.pipes), 0, r.count * sizeof *r.pipes);
    for (size_t i = 0; i < r.count; i++) js_bytes(env, js_get_index(env, inputs->value, (uint32_t)i), &r.pipes[i].input);

    int status = launch(env, arg, &r.process);
    bool started = status == 0;
    for (size_t i = 0; i < r.count; i++) r.polled[i] = (struct pollfd){stdio[i], POLLIN | POLLOUT};
    r.polled[r.count] = (struct pollfd){started ? r.process.pidfd : -1, POLLIN};
    if (started && (status = exchange(&r, timeout->number)) < 0) kill(r.process.pid, (int)kill_signal->integer);
    for (size_t i = 0; i <= r.count; i++) close_polled(&r.polled[i]);
    if (!started) return js_number(env, status);

    int outcome = launch_reap(r.process.pid);
    js_value outputs = js_array(env, 0, NULL);
    bool complete = true;
    for (size_t i = 0; i < r.count; i++)
        complete &= js_set_index(env, outputs, (uint32_t)i, js_array_buffer(env, r.pipes[i].output));
    memcpy(js_slots(env), (double[]){r.process.pid, status, outcome}, 3 * sizeof(double));
    return complete ? outputs : NULL;
}

static const js_binding bindings[] = {
    {"run",
     run_child,
     {LAUNCH_PARAMETERS, ARG_VALUE, ARG_NUMBER("timeout"), ARG_NUMBER("maxBuffer"), ARG_INT32("killSignal")},
     BINDING_BLOCKS},
    {0},
};

JS_MODULE(child_sync, bindings);
