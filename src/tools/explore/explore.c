#include "tools/explore/explore.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "loop/choices.h"
#include "tools/explore/report.h"
#include "tools/flags.h"
#include "tools/output.h"

enum { EXIT_OUTCOMES_DIFFER = 1, EXIT_TROUBLE = 9, DEFAULT_RUNS = 500, DEFAULT_TIMEOUT_S = 10, RUNS_PER_LOGGED_LINE = 100 };

static void print_help(void) {
    printf(
        "Usage: gyre explore [OPTIONS] [GYRE'S OPTIONS] FILE [ARGUMENTS]\n\n"
        "Runs FILE many times, on virtual time, under the orders that could really happen, and prints each distinct outcome:\n"
        "its standard output and exit code. Exits with 1 if there is more than one.\n\n"
        "The program really runs each time, so its side effects repeat: files are written and requests are sent.\n\n"
        "  --runs N      run it at most N times (default %d); if more orders exist, they are sampled\n"
        "  --seed N      what the sample is drawn from (default 1)\n"
        "  --timeout S   stop a run after S seconds (default %d)\n"
        "  --json FILE   also write the outcomes to FILE\n\n"
        "The process may stall up to %d ms before it looks at its timers. A pool job or a socket may take up to %d ms, or be\n"
        "put off for up to %d turns of the loop.\n",
        DEFAULT_RUNS, DEFAULT_TIMEOUT_S, CHOICE_LONGEST_STALL_MS, CHOICE_SLOWEST_IO_MS, CHOICE_MOST_PUT_OFF);
}

static void show_progress(const search *s) {
    bool is_terminal = isatty(STDERR_FILENO);
    if (is_terminal || s->runs % RUNS_PER_LOGGED_LINE == 0)
        fprintf(stderr, "Run %zu of at most %zu; outcomes so far: %u%c", s->runs, s->most_runs, s->outcomes->len,
                is_terminal ? '\r' : '\n');
}

static int complain(const char *what, int error) {
    fprintf(stderr, "gyre explore: %s: %s\n", what, strerror(error));
    return EXIT_TROUBLE;
}

int explore_main(const char *argv0, char **words) {
    (void)argv0;
    int64_t runs = DEFAULT_RUNS, seed = 1, timeout_s = DEFAULT_TIMEOUT_S;
    const char *json_path = NULL;
    bool wants_help = false;
    const tool_flag flags[] = {
        {"--runs", .number = &runs, .least = 1, .most = 10000000},
        {"--seed", .number = &seed, .most = UINT32_MAX},
        {"--timeout", .number = &timeout_s, .least = 1, .most = 86400},
        {"--json", .text = &json_path},
        {"--help", .given = &wants_help},
        {0},
    };
    if (!tool_take_flags("explore", flags, &words)) return EXIT_TROUBLE;
    if (wants_help || !*words) {
        print_help();
        return wants_help ? 0 : EXIT_TROUBLE;
    }
    if (**words != '-' && access(*words, R_OK) < 0) return complain(*words, errno);
    output_file json;
    if (json_path && !output_open(&json, "gyre explore", json_path)) return EXIT_TROUBLE;

    search s = {words, (size_t)runs, (uint32_t)seed, (int)timeout_s * 1000, show_progress};
    int status = search_run(&s), code = s.outcomes->len > 1 ? EXIT_OUTCOMES_DIFFER : 0;
    if (isatty(STDERR_FILENO)) fputs("\033[K", stderr);
    buf text = {0}, report = {0};
    report_as_text(&s, &text);
    report_as_json(&s, &report);
    if (status < 0) code = complain("cannot run the program", -status);
    else bytes_write_all(buf_bytes(&text), STDOUT_FILENO);
    if (status == 0 && json_path && !output_write(&json, buf_bytes(&report))) code = EXIT_TROUBLE;
    buf_free(&text);
    buf_free(&report);
    search_free(&s);
    return code;
}
