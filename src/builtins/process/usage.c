/* What the process has used, and what keeps it running. */
#include <gnu/libc-version.h>
#include <sys/resource.h>

#include "loop/pool.h"
#include "runtime/runtime.h"

static double microseconds(struct timeval time) {
    return (double)time.tv_sec * 1e6 + (double)time.tv_usec;
}

/* Fills the slots in the order of RESOURCE_FIELDS in usage.js. */
static js_value read_usage(js_env *env, const js_arg *arg) {
    struct rusage u;
    getrusage(arg[0].boolean ? RUSAGE_THREAD : RUSAGE_SELF, &u);
    double fields[] = {microseconds(u.ru_utime),
                       microseconds(u.ru_stime),
                       u.ru_maxrss,
                       u.ru_ixrss,
                       u.ru_idrss,
                       u.ru_isrss,
                       u.ru_minflt,
                       u.ru_majflt,
                       u.ru_nswap,
                       u.ru_inblock,
                       u.ru_oublock,
                       u.ru_msgsnd,
                       u.ru_msgrcv,
                       u.ru_nsignals,
                       u.ru_nvcsw,
                       u.ru_nivcsw};
    memcpy(js_slots(env), fields, sizeof fields);
    return js_undefined(env);
}

static js_value resident_memory(js_env *env, const js_arg *arg) {
    (void)arg;
    size_t size;
    int status = uv_resident_set_memory(&size);
    return status < 0 ? js_throw_errno(env, status, "uv_resident_set_memory", NULL, NULL) : js_number(env, (double)size);
}

static js_value constrained_memory(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_number(env, (double)uv_get_constrained_memory());
}

static void append_kind(buf *names, const char *kind, size_t times) {
    while (times--) buf_printf(names, "%s ", kind);
}

/* The kinds of all that keeps the loop alive, each followed by a space. */
static js_value active_resources(js_env *env, const js_arg *arg) {
    (void)arg;
    event_loop *loop = &runtime_of(env)->loop;
    buf names = {0};
    LIST_EACH (link, &loop->jobs) {
        const pool_job *job = container_of(link, pool_job, in_flight);
        append_kind(&names,
                    job->lane == LANE_FILE  ? "FSReqCallback"
                    : job->lane == LANE_DNS ? "GetAddrInfoReqWrap"
                                            : job->task.kind,
                    1);
    }
    LIST_EACH (link, &loop->handles) {
        const loop_handle *handle = container_of(link, loop_handle, link);
        append_kind(&names, handle->task.kind, uv_has_ref(handle->uv) && !uv_is_closing(handle->uv));
    }
    append_kind(&names, "Timeout", loop->timers.referenced);
    append_kind(&names, "Immediate", loop->immediates.referenced);
    js_value text = js_string(env, buf_bytes(&names));
    buf_free(&names);
    return text;
}

static js_value glibc_version(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_text(env, gnu_get_libc_version());
}

static const js_binding bindings[] = {
    {"read", read_usage, {ARG_BOOL}}, {"residentMemory", resident_memory},   {"constrainedMemory", constrained_memory},
    {"glibcVersion", glibc_version},  {"activeResources", active_resources}, {0},
};

JS_MODULE(usage, bindings);
