/* Writes the DevTools protocol's Profile, which Chrome's tools and speedscope open. */
#include "tools/profile/cpu-profile.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "engine/profiler.h"
#include "loop/timers.h"
#include "tools/output.h"
#include "tools/profile/samples.h"

/* Past this many, a sample adds to its node's count and not to the timeline. */
enum { MOST_TIMED_SAMPLES = 2000000, TAKE_EVERY_MS = 1000 };

static struct {
    runtime *rt;
    output_file file;
    loop_timer timer;
    json_t *tree;
    buf ids, deltas; /* the items of two JSON lists */
    size_t count;
    uint64_t start_us, last_us;
} profile;

static void add_at(const sample *s, uint64_t time_us) {
    json_int_t id = call_tree_add(profile.tree, s);
    if (profile.count == MOST_TIMED_SAMPLES) return;
    const char *comma = profile.count++ ? "," : "";
    time_us = MAX(time_us, profile.last_us);
    buf_printf(&profile.ids, "%s%lld", comma, id);
    buf_printf(&profile.deltas, "%s%ju", comma, (uintmax_t)(time_us - profile.last_us));
    profile.last_us = time_us;
}

static void add_sample(const sample *s, void *unused) {
    (void)unused;
    /* Nothing is sampled while the loop sleeps, and viewers stretch a sample until the next one. */
    uint64_t time_us = s->time_ns / 1000;
    if (time_us > profile.last_us + 5 * CPU_PROFILE_SAMPLE_US)
        add_at(&(sample){0, 1, &(sample_frame){"(idle)", ""}}, profile.last_us + CPU_PROFILE_SAMPLE_US);
    add_at(s, time_us);
}

static void take_samples(event_loop *loop, loop_timer *timer) {
    samples_take(profile.rt, add_sample, NULL);
    timer_start(loop, timer, TAKE_EVERY_MS);
}

static void flatten(json_t *node, json_t *nodes) {
    json_t *ids = json_array(), *child;
    json_int_t line = json_integer_value(json_object_get(node, "line"));
    json_array_append_new(nodes, json_pack("{sO s{sO ss sO sI si} sO so}", "id", json_object_get(node, "id"), "callFrame",
                                           "functionName", json_object_get(node, "name"), "scriptId", "0", "url",
                                           json_object_get(node, "url"), "lineNumber", line - 1, "columnNumber", line ? 0 : -1,
                                           "hitCount", json_object_get(node, "samples"), "children", ids));
    for (size_t i = 0; (child = json_array_get(json_object_get(node, "children"), i)); i++) {
        json_array_append(ids, json_object_get(child, "id"));
        flatten(child, nodes);
    }
}

static int write_profile(int code) {
    /* The engine belongs to the main thread, and a worker that fails can end the process too. */
    if (gettid() == getpid()) samples_take(profile.rt, add_sample, NULL);
    json_t *nodes = json_array();
    flatten(profile.tree, nodes);
    char *listed = json_dumps(nodes, JSON_COMPACT);
    buf json = {0};
    buf_printf(&json, "{\"nodes\":%s,\"startTime\":%ju,\"endTime\":%ju,\"samples\":[%s],\"timeDeltas\":[%s]}\n", listed,
               (uintmax_t)profile.start_us, (uintmax_t)profile.last_us + CPU_PROFILE_SAMPLE_US, buf_text(&profile.ids),
               buf_text(&profile.deltas));
    bool written = output_write(&profile.file, buf_bytes(&json));
    buf_free(&json);
    free(listed);
    json_decref(nodes);
    return written || code ? code : 1;
}

bool cpu_profile_start(runtime *rt, const char *folder, const char *name) {
    GDateTime *now = g_date_time_new_now_local();
    char *stamp = g_date_time_format(now, "%Y%m%d.%H%M%S"),
         *usual = g_strdup_printf("CPU.%s.%d.0.001.cpuprofile", stamp, getpid());
    if (folder) g_mkdir_with_parents(folder, 0777);
    bool opened =
        output_open(&profile.file, "gyre",
                    g_canonicalize_filename(name && *name == '/' ? name
                                                                 : arena_printf(js_scratch(rt->env), "%s/%s",
                                                                                folder ? folder : ".", name ? name : usual),
                                            NULL));
    g_free(usual);
    g_free(stamp);
    g_date_time_unref(now);
    if (!opened) return false;
    if (!js_profiler_start(rt->env)) {
        fputs("gyre: --cpu-prof: this build of the engine has no profiler\n", stderr);
        return false;
    }
    profile.rt = rt;
    profile.tree = call_tree_new();
    profile.start_us = profile.last_us = policy_real_time.now_ns(&policy_real_time) / 1000;
    timer_init(&profile.timer, "CpuProfile", take_samples);
    profile.timer.referenced = false;
    timer_start(&rt->loop, &profile.timer, TAKE_EVERY_MS);
    runtime_before_end(write_profile);
    return true;
}
