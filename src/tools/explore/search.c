#include "tools/explore/search.h"

#include <time.h>

#include "base/memory.h"

/* Beyond this a schedule no longer fits in one argument of a command. */
enum { LONGEST_START = 10000 };

static void start_free(void *start) {
    buf_free(&((schedule *)start)->steps);
    free(start);
}

static void count_outcome(search *s, trial *t) {
    for (size_t i = 0; i < s->outcomes->len; i++) {
        outcome *known = &g_array_index(s->outcomes, outcome, i);
        if (known->first.exit_code != t->exit_code || !bytes_equal(buf_bytes(&known->first.output), buf_bytes(&t->output)))
            continue;
        known->runs++;
        trial_free(t);
        return;
    }
    g_array_append_vals(s->outcomes, &(outcome){*t, 1}, 1);
}

/* Queues each order that leaves this run's at one choice after its given start. False if they do not all fit in the budget. */
static bool queue_departures(const search *s, GQueue *starts, const trial *t, size_t from) {
    for (size_t at = from; at < schedule_length(&t->taken); at++) {
        for (uint8_t answer = 1; answer < schedule_at(&t->taken, at)->count; answer++) {
            if (s->runs + starts->length >= s->most_runs || at >= LONGEST_START) return false;
            schedule *start = MEMORY_NEW(schedule);
            start->start_seconds = t->taken.start_seconds;
            buf_append(&start->steps, bytes_at(t->taken.steps.data, (at + 1) * sizeof(schedule_step)));
            schedule_at(start, at)->answer = answer;
            g_queue_push_tail(starts, start);
        }
    }
    return true;
}

/*
 * Orders are tried by how few choices set them apart from the prompt one. Once it is clear that they will not all fit in the
 * budget, its second half goes to random ones, which reach further.
 */
int search_run(search *s) {
    s->outcomes = g_array_new(false, false, sizeof(outcome));
    const schedule empty = {.start_seconds = (uint64_t)time(NULL)};
    GQueue starts = G_QUEUE_INIT;
    GRand *random = g_rand_new_with_seed(s->seed);
    bool all_fit = true, complete = true;
    int status = 0;
    while (s->runs < s->most_runs && (!s->runs || starts.length || !all_fit)) {
        bool samples = s->runs && !all_fit && (s->runs >= s->most_runs / 2 || !starts.length);
        schedule *start = samples ? NULL : g_queue_pop_head(&starts);
        size_t given = start ? schedule_length(start) : 0;
        trial t;
        status = trial_run(&t, s->program, start ? start : &empty, samples ? g_rand_int(random) | 1 : 0, s->timeout_ms);
        if (start) start_free(start);
        s->runs++;
        s->sampled_runs += samples;
        bool misfit = schedule_length(&t.taken) < given;
        s->unrepeatable |= misfit;
        complete &= !t.limited && !t.timed_out && !misfit;
        if (!samples) all_fit &= queue_departures(s, &starts, &t, given);
        /* A program that never ends would use up the time limit in every run. */
        bool never_ends = t.timed_out && s->runs == 1;
        if (status < 0 || misfit) trial_free(&t);
        else count_outcome(s, &t);
        if (status < 0 || never_ends) break;
        s->on_progress(s);
    }
    s->exhaustive = all_fit && complete;
    g_queue_clear_full(&starts, start_free);
    g_rand_free(random);
    return status;
}

void search_free(search *s) {
    for (size_t i = 0; i < s->outcomes->len; i++) trial_free(&g_array_index(s->outcomes, outcome, i).first);
    g_array_free(s->outcomes, true);
}
