#include "cli/run.h"

#include "loop/virtual-time.h"
#include "tools/explore/replay.h"

enum { EXIT_INVALID_OPTION = 9 };

/* NULL after saying why on standard error. */
static loop_policy *choose_policy(const command_line *line) {
    const given_option *replay = options_find(line, "--replay"), *onward = options_find(line, "--explore-from");
    if (replay) return replay_start(replay->value, onward ? onward->value : NULL);
    if (!options_find(line, "--virtual-time")) return &policy_real_time;
    static virtual_time clock;
    virtual_time_init(&clock, policy_real_wall_ms());
    return &clock.policy;
}

int run_program(const char *argv0, char **words, bool (*prepare)(runtime *rt, const command_line *line)) {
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
    loop_policy *policy = choose_policy(&line);
    if (!policy) return EXIT_INVALID_OPTION;
    runtime *rt;
    int status = runtime_new(&rt, &(runtime_options){"cli/main", buf_text(&settings), policy});
    if (status < 0) {
        fprintf(stderr, "gyre: cannot start the event loop: %s\n", uv_strerror(status));
        return 1;
    }
    if (options_find(&line, "--explore-from")) replay_watch(rt);
    return prepare && !prepare(rt, &line) ? 1 : runtime_run(rt);
}
