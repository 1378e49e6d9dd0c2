#include "tools/warn-blocked.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "builtins/loop/monitor.h"

/* A place is named at most once in this time; what it does meanwhile is summed up. */
#define QUIET_NS (10000 * NS_PER_MS)
enum { MOST_PLACES = 1000 };

typedef struct {
    uint64_t named_ns;
    uint64_t repeats, total_ns, worst_ns; /* since then */
} place;

typedef struct {
    monitor_listener listener;
    bool is_worker;
    /* The block that was last seen, and how long it had lasted when it was last named; 0 if it is a repeat. */
    uint64_t number, named_at_ns;
    bool named_place;
} watcher;

static uint64_t threshold_ns;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* over the places and every watcher */
static GHashTable *places;                               /* by "in f at file:line" */

static uintmax_t ms(uint64_t ns) {
    return ns / NS_PER_MS;
}

static void say(buf *line) {
    buf_append_byte(line, '\n');
    bytes_write_all(buf_bytes(line), STDERR_FILENO);
    buf_free(line);
}

static void sum_up(void *where, void *value, void *unused) {
    (void)unused;
    place *p = value;
    if (!p->repeats) return;
    buf line = {0};
    buf_printf(&line, "loop blocked %ju more time%s %s: %ju ms in all, %ju ms at worst", (uintmax_t)p->repeats,
               p->repeats == 1 ? "" : "s", (const char *)where, ms(p->total_ns), ms(p->worst_ns));
    say(&line);
    *p = (place){p->named_ns};
}

static void describe_place(buf *text, const watcher *w, const block *b) {
    if (*b->blame.callee) buf_printf(text, "in %s ", b->blame.callee);
    if (*b->blame.package) buf_printf(text, "of %s ", b->blame.package);
    if (*b->place) buf_printf(text, "at %s", b->place);
    else buf_printf(text, "in %s, at a line not yet known", strcmp(b->kind, "start") == 0 ? "the main script" : "a callback");
    if (w->is_worker) buf_append_text(text, ", in a worker");
}

static place *place_named(const char *where) {
    place *p = g_hash_table_lookup(places, where);
    if (p) return p;
    if (g_hash_table_size(places) == MOST_PLACES) {
        g_hash_table_foreach(places, sum_up, NULL);
        g_hash_table_remove_all(places);
    }
    g_hash_table_insert(places, memory_copy_text(where), p = MEMORY_NEW(place));
    return p;
}

static void report(monitor_listener *listener, const block *b, bool has_ended) {
    watcher *w = container_of(listener, watcher, listener);
    /* The line is usually about to be known. It is not for a regular expression or WebAssembly, until that returns. */
    if (!*b->place && !has_ended && b->wall_ns < MAX(3 * threshold_ns, 1000 * NS_PER_MS)) return;
    buf where = {0}, line = {0};
    describe_place(&where, w, b);
    pthread_mutex_lock(&lock);
    place *p = place_named(buf_text(&where));
    uint64_t now_ns = b->start_ns + b->wall_ns;
    bool is_new = b->number > w->number, is_quiet = p->named_ns && now_ns - p->named_ns < QUIET_NS;
    if (is_new) *w = (watcher){w->listener, w->is_worker, b->number};
    /* One that goes on is named again each time its length doubles, from a second on. */
    bool has_grown = !has_ended && b->wall_ns >= MAX(2 * MAX(w->named_at_ns, p->worst_ns), 1000 * NS_PER_MS);
    bool is_placed = w->named_at_ns && !w->named_place && *b->place;
    if (b->number == w->number && ((is_new && !is_quiet) || has_grown || is_placed)) {
        sum_up(buf_text(&where), p, NULL);
        buf_printf(&line, "loop blocked %ju ms %s%s%s", ms(b->wall_ns), buf_text(&where), *b->route ? ", during " : "",
                   b->route);
        say(&line);
        p->named_ns = now_ns;
        w->named_at_ns = b->wall_ns;
        w->named_place = *b->place;
    } else if (has_ended && !w->named_at_ns) {
        *p = (place){p->named_ns, p->repeats + 1, p->total_ns + b->wall_ns, MAX(p->worst_ns, b->wall_ns)};
    }
    pthread_mutex_unlock(&lock);
    buf_free(&where);
}

static void while_blocked(monitor_listener *listener, const block *b) {
    report(listener, b, false);
}

static void on_block(monitor_listener *listener, const block *b) {
    report(listener, b, true);
}

static void on_end(monitor_listener *listener) {
    free(container_of(listener, watcher, listener));
}

static void watch_runtime(runtime *rt) {
    watcher *w = MEMORY_NEW(watcher);
    w->listener = (monitor_listener){
        .threshold_ns = threshold_ns, .while_blocked = while_blocked, .on_block = on_block, .on_end = on_end};
    w->is_worker = rt->options.on_exit;
    monitor_listen(monitor_of(rt), &w->listener);
    if (!rt->preload) rt->preload = "builtins/loop/routes";
}

static int sum_up_all(int code) {
    pthread_mutex_lock(&lock);
    g_hash_table_foreach(places, sum_up, NULL);
    pthread_mutex_unlock(&lock);
    return code;
}

bool warn_blocked_start(runtime *rt, const char *milliseconds) {
    guint64 number;
    if (!g_ascii_string_to_unsigned(milliseconds, 10, 1, INT32_MAX, &number, NULL)) {
        fprintf(stderr, "gyre: --warn-blocked needs a whole number of milliseconds, not \"%s\"\n", milliseconds);
        return false;
    }
    threshold_ns = number * NS_PER_MS;
    places = g_hash_table_new_full(g_str_hash, g_str_equal, free, free);
    watch_runtime(rt);
    runtime_on_new(watch_runtime);
    runtime_before_end(sum_up_all);
    return true;
}
