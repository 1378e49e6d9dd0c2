/* Works out from the profiler's samples what each block was, and whose line. */
#include "runtime/dispatch.h"
#include "tools/doctor/examination.h"

typedef enum { SYNC_CALL, CPU, JSON, REGEX, STARVATION, KIND_COUNT } block_kind;

static const char *const kind_names[] = {"sync-call", "cpu", "json", "regex", "starvation"};

/* Work in slices shorter than this is well chunked. A synchronous call has a better form, so it counts sooner. */
#define LONG_BLOCK_NS (50 * NS_PER_MS)
enum { REQUEUE_SEARCH_LINES = 20 };

/* The samples of one kind at one line. */
typedef struct {
    blame blame;
    block_kind kind;
    size_t samples;
    char pattern[80];
} tally;

typedef struct {
    tally what;
    uint64_t count, total_ns, longest_ns, requests_waited;
    char route[ROUTE_SIZE]; /* of the longest */
} suspect;

static struct {
    patient *patient;
    GArray *suspects;
    json_t *flame;
    size_t last_suspect;       /* its place plus one */
    uint64_t waiters_until_ns; /* requests that start by then were kept waiting by it */
    /* Of the callback that is running: */
    uint64_t number;
    GArray *tallies;
    size_t samples, queue_samples, inspections, queue_turns;
    bool queue_has_turned;
    double ticks_at_start, ticks_at_inspection;
    size_t tick_samples;
    uint32_t outermost_site;
} blocks;

void blocks_start(patient *p) {
    blocks.patient = p;
    blocks.suspects = g_array_new(false, true, sizeof(suspect));
    blocks.tallies = g_array_new(false, true, sizeof(tally));
    blocks.flame = call_tree_new();
}

static double ticks_run(void) {
    return js_slots(blocks.patient->rt->env)[SLOT_TICKS_RUN];
}

void blocks_note_callback_start(void) {
    blocks.ticks_at_start = blocks.ticks_at_inspection = ticks_run();
}

static void follow(const block *b) {
    if (blocks.number == b->number) return;
    blocks.number = b->number;
    blocks.samples = blocks.queue_samples = blocks.inspections = blocks.queue_turns = 0;
    blocks.outermost_site = 0;
    blocks.tick_samples = 0;
    blocks.queue_has_turned = false;
    g_array_set_size(blocks.tallies, 0);
}

static bool is_users(const sample_frame *frame) {
    return frame->line && *frame->url && !g_str_has_prefix(frame->url, "node:");
}

static bool is_inside(const sample *s, const char *function) {
    for (size_t i = 0; i < s->count; i++)
        if (strcmp(s->frames[i].name, function) == 0) return true;
    return false;
}

/* Whether the sample caught the engine or gyre between two ticks or microtasks. */
static bool is_between_jobs(const sample *s) {
    for (size_t i = 0; i < s->count; i++)
        if (is_users(&s->frames[i])) return false;
    return is_inside(s, "checkpoint");
}

static block_kind kind_of_sample(const sample *s) {
    for (size_t i = 0; i < s->count && !is_users(&s->frames[i]); i++) {
        const sample_frame *frame = &s->frames[i];
        if (frame->is_regex) return REGEX;
        if (!*frame->url && (!strcmp(frame->name, "parse") || !strcmp(frame->name, "stringify"))) return JSON;
    }
    return CPU;
}

static void add_sample(const sample *s, void *data) {
    const block *b = data;
    if (s->time_ns < b->start_ns) return;
    call_tree_add(blocks.flame, s);
    blocks.samples++;
    blocks.queue_samples += is_between_jobs(s);
    blocks.tick_samples += is_inside(s, "runNextTick");
    tally seen = {.kind = kind_of_sample(s), .samples = 1};
    runtime *rt = blocks.patient->rt;
    for (size_t i = 0;
         i < s->count && blame_add_frame(rt, &seen.blame, s->frames[i].name, s->frames[i].url, s->frames[i].line);)
        i++;
    if (!seen.blame.site) return;
    for (size_t i = s->count; i--;) {
        blame outermost = {0};
        if (blame_add_frame(rt, &outermost, "", s->frames[i].url, s->frames[i].line)) continue;
        blocks.outermost_site = outermost.site;
        break;
    }
    if (s->frames[0].is_regex) g_strlcpy(seen.pattern, s->frames[0].name, sizeof seen.pattern);
    for (size_t i = 0; i < blocks.tallies->len; i++) {
        tally *t = &g_array_index(blocks.tallies, tally, i);
        if (t->kind != seen.kind || t->blame.site != seen.blame.site) continue;
        t->samples++;
        return;
    }
    if (blocks.tallies->len < MOST_SUSPECTS) g_array_append_val(blocks.tallies, seen);
}

void blocks_note_inspection(void) {
    const block *b = &blocks.patient->monitor->current;
    follow(b);
    blocks.inspections++;
    blocks.queue_turns += blocks.queue_has_turned || ticks_run() > blocks.ticks_at_inspection + 2;
    blocks.ticks_at_inspection = ticks_run();
    blocks.queue_has_turned = false;
    samples_take(blocks.patient->rt, add_sample, (void *)b);
}

void blocks_note_queue_turned(void) {
    blocks.queue_has_turned = true;
}

void blocks_take_other_samples(void (*visit)(const sample *s, void *data)) {
    samples_take(blocks.patient->rt, visit, NULL);
}

/* Samples show where a job spends its time, but the fault is the line that queues the next: the nearest one, later lines first.
 */
static uint32_t line_that_requeues(uint32_t site_number) {
    for (int step = 0; step <= 2 * REQUEUE_SEARCH_LINES; step++) {
        int offset = step % 2 ? (step + 1) / 2 : -step / 2;
        uint32_t found =
            sites_match(blocks.patient->rt, site_number, offset, "\\b(nextTick|queueMicrotask|await)\\b|\\.then\\(");
        if (found) return found;
    }
    return site_number;
}

static tally diagnose(const block *b) {
    if (b->is_sync_call && 2 * b->waiting_ns > b->wall_ns) return (tally){b->blame, SYNC_CALL};
    tally worst = {b->blame, CPU};
    for (size_t i = 0; i < blocks.tallies->len; i++)
        if (g_array_index(blocks.tallies, tally, i).samples > worst.samples) worst = g_array_index(blocks.tallies, tally, i);
    /* The samples of a loop that does next to nothing are misplaced just as an interruption is. */
    bool is_at_head = worst.blame.site == blocks.patient->monitor->interrupted_site && !*worst.blame.callee;
    if (worst.kind == CPU && is_at_head && b->blame.site && 10 * worst.samples > 9 * blocks.samples) worst.blame = b->blame;
    /* If the queues have moved on between one inspection and the next, time after time, no one job is long. */
    bool queue_turns = blocks.queue_turns >= 2 && 3 * blocks.queue_turns >= 2 * (blocks.inspections - 1);
    bool is_tick_storm =
        ticks_run() - blocks.ticks_at_start > 100 * to_ms(b->own_ns) && 2 * blocks.tick_samples > blocks.samples;
    if (!queue_turns && !is_tick_storm && (blocks.samples < 8 || 4 * blocks.queue_samples < blocks.samples)) return worst;
    return (tally){{line_that_requeues(blocks.outermost_site ? blocks.outermost_site : worst.blame.site)}, STARVATION};
}

static suspect *suspect_for(const tally *what) {
    for (blocks.last_suspect = 1; blocks.last_suspect <= blocks.suspects->len; blocks.last_suspect++) {
        suspect *s = &g_array_index(blocks.suspects, suspect, blocks.last_suspect - 1);
        if (s->what.blame.site != what->blame.site) continue;
        /* A short storm of jobs passes for computing. A longer one at the same line shows what it was. */
        if (s->what.kind == CPU && what->kind == STARVATION) s->what = *what;
        if (s->what.kind == what->kind || (s->what.kind == STARVATION && what->kind == CPU)) return s;
    }
    if (blocks.suspects->len == MOST_SUSPECTS) return NULL;
    g_array_append_vals(blocks.suspects, &(suspect){*what}, 1);
    return &g_array_index(blocks.suspects, suspect, blocks.last_suspect - 1);
}

void blocks_note(const block *b) {
    follow(b);
    blocks.waiters_until_ns = 0;
    /* The main script is start-up, unless it never lets the loop begin. */
    bool is_start_up = strcmp(b->kind, "start") == 0;
    samples_take(blocks.patient->rt, add_sample, (void *)b);
    tally what = diagnose(b);
    /* A queue that never empties holds the loop for as long as it lasts, whatever share of a core it is given. */
    uint64_t took_ns = what.kind == STARVATION ? b->wall_ns : b->own_ns;
    if (!what.blame.site || (is_start_up && what.kind != STARVATION) || (what.kind != SYNC_CALL && took_ns < LONG_BLOCK_NS))
        return;
    suspect *s = suspect_for(&what);
    if (!s) return;
    s->count++;
    s->total_ns += took_ns;
    if (took_ns > s->longest_ns && (*b->route || !*s->route)) g_strlcpy(s->route, b->route, sizeof s->route);
    s->longest_ns = MAX(s->longest_ns, took_ns);
    blocks.waiters_until_ns = loop_now_ns(&blocks.patient->rt->loop) + 2 * NS_PER_MS;
}

/* A request that is read straight after a block, or after the requests that were, arrived during it. */
void blocks_note_request(void) {
    uint64_t now_ns = loop_now_ns(&blocks.patient->rt->loop);
    if (now_ns > blocks.waiters_until_ns || blocks.last_suspect > blocks.suspects->len) return;
    g_array_index(blocks.suspects, suspect, blocks.last_suspect - 1).requests_waited++;
}

void blocks_forget_start_up(void) {
    g_array_set_size(blocks.suspects, 0);
    json_decref(blocks.flame);
    blocks.flame = call_tree_new();
}

static void explain(json_t *finding, const suspect *s) {
    const blame *b = &s->what.blame;
    const char *callee = *b->callee ? b->callee : "This call";
    const char *pool = "run it on other threads with gyre:pool";
    switch (s->what.kind) {
    case SYNC_CALL:
        finding_say(finding, "summary", "%s is synchronous: nothing else runs until it returns.", callee);
        if (g_str_has_suffix(callee, "Sync"))
            finding_say(finding, "cure", "Call %.*s instead, and await its result.", (int)strlen(callee) - 4, callee);
        else finding_say(finding, "cure", "Use the call's asynchronous form, or %s.", pool);
        break;
    case CPU:
        finding_say(finding, "summary", "This line computes for long without yielding.");
        finding_say(finding, "cure", "Cut the work into slices with await scheduler.yield() between them, or %s.", pool);
        break;
    case JSON:
        finding_say(finding, "summary", "JSON is parsed or written in one piece, and this piece is large.");
        finding_say(finding, "cure", "Limit its size, handle it as a stream of smaller records, or %s.", pool);
        break;
    case REGEX:
        finding_say(finding, "summary", "The pattern %s takes very long on some input, most likely by backtracking.",
                    s->what.pattern);
        finding_say(finding, "cure",
                    "Rewrite it so that no repeated part can match the same text in two ways, and limit the input's length.");
        break;
    case STARVATION:
    case KIND_COUNT:
        finding_say(finding, "summary", "Each tick or microtask is short, but queues another, so timers and I/O get no turn.");
        finding_say(finding, "cure", "Continue with setImmediate or await scheduler.yield(), which let the loop turn.");
        break;
    }
    if (*b->package) finding_say(finding, "summary", "The time is spent inside the package %s.", b->package);
    const char *during = *s->route ? ", during " : "";
    if (s->count == 1)
        finding_say(finding, "summary", "It blocked the loop once, for %.0f ms%s%s.", to_ms(s->total_ns), during, s->route);
    else
        finding_say(finding, "summary", "It blocked the loop %ju times, for %.0f ms at worst and %.0f ms in all%s%s.",
                    (uintmax_t)s->count, to_ms(s->longest_ns), to_ms(s->total_ns), during, s->route);
    if (s->requests_waited)
        finding_say(finding, "summary", "At least %ju request%s waited behind it.", (uintmax_t)s->requests_waited,
                    s->requests_waited == 1 ? "" : "s");
}

void blocks_judge(json_t *findings, json_t *report) {
    uint64_t age_ns = patient_age_ns(blocks.patient);
    for (size_t i = 0; i < blocks.suspects->len; i++) {
        const suspect *s = &g_array_index(blocks.suspects, suspect, i);
        /* One middling block may be a collection, or a first run that had code to compile. */
        if (s->longest_ns < 2 * LONG_BLOCK_NS && s->total_ns < 4 * LONG_BLOCK_NS) continue;
        json_t *finding = finding_add(blocks.patient, findings, kind_names[s->what.kind], s->what.blame.site,
                                      (double)s->total_ns / (double)age_ns);
        const blame *b = &s->what.blame;
        json_object_set_new(finding, "evidence",
                            json_pack("{sI sf sf sI so* so* so*}", "blocks", (json_int_t)s->count, "longest",
                                      to_ms(s->longest_ns), "total", to_ms(s->total_ns), "requestsWaited",
                                      (json_int_t)s->requests_waited, "route", *s->route ? json_text(s->route) : NULL, "call",
                                      *b->callee ? json_text(b->callee) : NULL, "package",
                                      *b->package ? json_text(b->package) : NULL));
        explain(finding, s);
    }
    json_object_set(report, "flame", blocks.flame);
}
