#include "tools/trace/trace.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "tools/flags.h"
#include "tools/output.h"
#include "tools/trace/fatal-signals.h"
#include "tools/trace/writers.h"

enum { EXIT_TROUBLE = 9, MOST_EVENTS = 10000000 };

static const char HELP[] =
    "Usage: gyre trace [OPTIONS] [GYRE'S OPTIONS] FILE [ARGUMENTS]\n"
    "       gyre trace --serve [--port N] [GYRE'S OPTIONS] [FILE]\n\n"
    "Runs FILE, and then shows step by step what its event loop did, and why.\n\n"
    "  --format FORMAT   html: a page that works offline (the default)\n"
    "                    text: the same story for a terminal\n"
    "                    json: Trace Events, for Perfetto\n"
    "                    story: the page's data, as JSON\n"
    "  --out FILE        where to write it (default gyre-trace.html or gyre-trace.json; standard error for text)\n"
    "  --max-events N    keep the latest N events (default 200000)\n"
    "  --serve           open the page with an editor, a Run button and lessons\n"
    "  --port N          for --serve (default: any free one)\n"
    "  --timeout N       for --serve: stop each run after N seconds (default 10)\n";

static const struct format {
    const char *name, *default_path;
    void (*write)(story *told, buf *out);
} formats[] = {
    {"html", "gyre-trace.html", story_write_page},
    {"text", NULL, story_write_text},
    {"json", "gyre-trace.json", story_write_trace_events},
    {"story", "gyre-trace.json", story_write_data},
};

static struct {
    const struct format *format;
    const char *path;
    int64_t most_events, port, timeout_s;
    bool serves;
    output_file file;
} trace = {.most_events = 200000, .timeout_s = 10};

/* The server is a program like any other, and each run is a `gyre trace` of its own. */
static char **server_words(char **given) {
    GStrvBuilder *words = g_strv_builder_new();
    char *settings = g_strdup_printf("require('gyre:internal/tools/trace/serve').serve(%d, %d, %d)", (int)trace.port,
                                     (int)trace.timeout_s, (int)trace.most_events);
    g_strv_builder_add_many(words, "--expose-internals", "-e", settings, "--", NULL);
    g_strv_builder_addv(words, (const char **)given);
    static char **lasting;
    lasting = g_strv_builder_end(words);
    g_strv_builder_unref(words);
    g_free(settings);
    return lasting;
}

bool trace_configure(char ***words, int *code) {
    bool wants_help = false;
    const char *format = "html";
    const tool_flag flags[] = {
        {"--out", .text = &trace.path},
        {"--format", .text = &format},
        {"--max-events", .number = &trace.most_events, 100, MOST_EVENTS},
        {"--serve", .given = &trace.serves},
        {"--port", .number = &trace.port, 0, UINT16_MAX},
        {"--timeout", .number = &trace.timeout_s, 1, 3600},
        {"--help", .given = &wants_help},
        {0},
    };
    *code = EXIT_TROUBLE;
    if (!tool_take_flags("trace", flags, words)) return false;
    if (wants_help || (!**words && !trace.serves)) {
        fputs(HELP, wants_help ? stdout : stderr);
        if (wants_help) *code = 0;
        return false;
    }
    if (trace.serves) {
        *words = server_words(*words);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(format, formats[i].name) == 0) trace.format = &formats[i];
    if (!trace.format) {
        fprintf(stderr, "gyre trace: --format needs html, text, json or story, not \"%s\"\n", format);
        return false;
    }
    if (!trace.path) trace.path = trace.format->default_path;
    if (trace.path && !output_open(&trace.file, "gyre trace", trace.path)) return false;
    /* Before the engine starts, which then passes on the faults that are not its own. */
    fatal_signals_catch();
    return true;
}

/* The main thread is either the caller, or stopped for good. */
static bool write_trace(story_ending ending) {
    static atomic_flag has_started = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&has_started)) return true;
    static story told;
    story_tell(&told, tape_stop(), ending);
    buf out = {0};
    trace.format->write(&told, &out);
    bool written =
        trace.path ? output_write(&trace.file, buf_bytes(&out)) : bytes_write_all(buf_bytes(&out), STDERR_FILENO) == 0;
    buf_free(&out);
    if (written && trace.path) {
        dprintf(STDERR_FILENO, "gyre trace: wrote %zu steps to %s\n", story_step_count(&told), trace.path);
        if (told.tape->dropped) dprintf(STDERR_FILENO, "gyre trace: %s\n", story_sentence(&told, story_step(&told, 0)));
    }
    return written;
}

static int finish(int code) {
    if (gettid() != getpid()) return code;
    fatal_signals_postpone();
    return write_trace((story_ending){code}) || code ? code : EXIT_TROUBLE;
}

static void on_fatal_signal(int number) {
    write_trace((story_ending){.signal = number});
}

bool trace_start(runtime *rt) {
    if (trace.serves) return true;
    tape_start(rt, (size_t)trace.most_events);
    runtime_before_end(finish);
    int status = fatal_signals_call(on_fatal_signal);
    if (status < 0) fprintf(stderr, "gyre trace: cannot start a thread: %s\n", strerror(-status));
    return status == 0;
}
