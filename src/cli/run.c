#include "cli/run.h"

#include "engine/profiler.h"
#include "loop/virtual-time.h"
#include "tools/explore/replay.h"
#include "tools/metrics.h"
#include "tools/profile/cpu-profile.h"
#include "tools/warn-blocked.h"

enum { EXIT_INVALID_OPTION = 9 };

static const char *value_of(const command_line *line, const char *name) {
    const given_option *given = options_find(line, name);
    return given ? given->value : NULL;
}

/* NULL after saying why on standard error. */
static loop_policy *choose_policy(const command_line *line) {
    if (value_of(line, "--replay")) return replay_start(value_of(line, "--replay"), value_of(line, "--explore-from"));
    if (!options_find(line, "--virtual-time")) return &policy_real_time;
    static virtual_time clock;
    virtual_time_init(&clock, policy_real_wall_ms());
    return &clock.policy;
}

/* Each says on standard error why it could not start. */
static bool start_watchers(runtime *rt, const command_line *line) {
    /* This process only starts others, which get these options. */
    if (options_find(line, "--watch") || options_find(line, "--watch-path")) return true;
    if (options_find(line, "--explore-from")) replay_watch(rt);
    const char *threshold = value_of(line, "--warn-blocked"), *address = value_of(line, "--metrics");
    return (!threshold || warn_blocked_start(rt, threshold)) && (!address || metrics_start(rt, address)) &&
           (!options_find(line, "--cpu-prof") ||
            cpu_profile_start(rt, value_of(line, "--cpu-prof-dir"), value_of(line, "--cpu-prof-name")));
}

int run_program(const char *argv0, char **words, const tool *with) {
    static command_line line;
    switch (options_parse(words, &line)) {
    case COMMAND_HELP: options_print_help(stdout); return 0;
    case COMMAND_VERSION: puts("v" GYRE_VERSION); return 0;
    case COMMAND_INVALID: return EXIT_INVALID_OPTION;
    case COMMAND_RUN: break;
    }
    static buf settings;
    options_write_settings(&line, argv0, &settings);

    js_initialize();
    unsigned sample_us = options_find(&line, "--cpu-prof") ? CPU_PROFILE_SAMPLE_US : with ? with->sample_us : 0;
    if (sample_us) js_profiler_configure(sample_us);
    loop_policy *policy = choose_policy(&line);
    if (!policy) return EXIT_INVALID_OPTION;
    runtime *rt;
    int status = runtime_new(&rt, &(runtime_options){"cli/main", buf_text(&settings), policy});
    if (status < 0) {
        fprintf(stderr, "gyre: cannot start the event loop: %s\n", uv_strerror(status));
        return 1;
    }
    if (!start_watchers(rt, &line) || (with && !with->start(rt))) return EXIT_INVALID_OPTION;
    return runtime_run_main(rt);
}
