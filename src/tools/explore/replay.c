#include "tools/explore/replay.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>

#include "formats/schedule.h"
#include "loop/choices.h"
#include "runtime/sites.h"

enum { EXIT_MISFIT = 9, RECORD_CAPACITY = 256 };

/* A process replays one program, on its main thread. */
static struct {
    choices choices;
    schedule given;
    size_t position;
    int log; /* -1 unless the explorer started this run */
    GRand *random;
    bool limited;
    runtime *rt;
    loop_record record;
    loop_task last_immediate;
} replay;

static int report_misfit(const char *reason) {
    fprintf(stderr, "gyre: the schedule does not fit this program: at step %zu, %s\n", replay.position + 1, reason);
    replay.position = schedule_length(&replay.given);
    return EXIT_MISFIT;
}

static int check_all_was_used(int code) {
    return replay.position < schedule_length(&replay.given) ? report_misfit("the program has ended") : code;
}

static void describe_task(buf *text, const loop_task *task) {
    CHECK(task);
    const site *place = sites_get(replay.rt, task->site);
    const char *kind = task->kind;
    buf_append_text(text, !strcmp(kind, "Timeout")         ? "the timer"
                          : !strcmp(kind, "Immediate")     ? "the immediate"
                          : g_str_has_suffix(kind, "Wrap") ? "the socket"
                                                           : kind);
    if (!place) return;
    buf_append_text(text, " of ");
    site_describe(place, text);
}

static void describe_answer(buf *text, const choice *question, size_t answer) {
    for (record_event event; record_read(&replay.record, &event);)
        if (event.step == RECORD_SCHEDULED && !strcmp(event.task.kind, "Immediate")) replay.last_immediate = event.task;
    const loop_task *chosen = question->answers[answer];
    describe_task(text, chosen ? chosen : question->answers[question->kind == CHOICE_TIMER]);
    static const char *const verbs[][2] = {[CHOICE_TIMER] = {" is not yet due", " is already due"},
                                           [CHOICE_JOB] = {" has not finished yet", " finishes next"},
                                           [CHOICE_SOCKET] = {" has received nothing yet", " has received its data"}};
    buf_append_text(text, verbs[question->kind][chosen != NULL]);
    if (question->kind != CHOICE_TIMER || !replay.rt->loop.immediates.waiting) return;
    buf_append_text(text, chosen ? ", ahead of " : ", and waits for ");
    describe_task(text, &replay.last_immediate);
}

static void log_choice(const choice *question, size_t answer) {
    buf line = {0};
    buf_printf(&line, "%c %zu %zu ", question->kind, answer, question->count);
    describe_answer(&line, question, answer);
    buf_append_byte(&line, '\n');
    bytes_write_all(buf_bytes(&line), replay.log);
    buf_free(&line);
}

static size_t choose(choices *self, const choice *question) {
    (void)self;
    size_t answer = 0;
    if (replay.position < schedule_length(&replay.given)) {
        const schedule_step *step = schedule_at(&replay.given, replay.position);
        if (step->kind != question->kind || step->count != question->count)
            runtime_end_process(report_misfit("the program meets a different choice"));
        answer = step->answer;
        replay.position++;
    } else if (replay.log < 0) {
        runtime_end_process(report_misfit("the program meets a choice, but the schedule has ended"));
    } else if (replay.random) {
        answer = (size_t)g_rand_int_range(replay.random, 0, (int32_t)question->count);
    }
    if (replay.log >= 0) log_choice(question, answer);
    return answer;
}

static void on_limit(choices *self) {
    (void)self;
    if (replay.log >= 0 && !replay.limited) bytes_write_all(BYTES("!\n"), replay.log);
    replay.limited = true;
}

loop_policy *replay_start(const char *schedule_text, const char *onward) {
    const char *problem = schedule_parse(schedule_text, &replay.given);
    if (problem) {
        fprintf(stderr, "gyre: --replay needs a schedule that `gyre explore` printed, but %s\n", problem);
        return NULL;
    }
    replay.log = -1;
    if (onward) {
        char *colon;
        replay.log = (int)strtol(onward, &colon, 10);
        fcntl(replay.log, F_SETFD, FD_CLOEXEC);
        uint32_t seed = *colon ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0;
        if (seed) replay.random = g_rand_new_with_seed(seed);
    }
    js_fix_random_seed();
    runtime_before_end(check_all_was_used);
    choices_init(&replay.choices, (double)replay.given.start_seconds * 1000);
    replay.choices.choose = choose;
    replay.choices.on_limit = on_limit;
    return &replay.choices.clock.policy;
}

static uint32_t locate(loop_record *record, const loop_task *task) {
    (void)record, (void)task;
    return blame_here(replay.rt).site;
}

void replay_watch(runtime *rt) {
    replay.rt = rt;
    record_init(rt->loop.record = &replay.record, RECORD_CAPACITY);
    replay.record.locate = locate;
}
