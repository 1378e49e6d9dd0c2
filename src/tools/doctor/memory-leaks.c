/* Finds memory that keeps growing and that the collector cannot free. Nothing costly is done until the process has grown. */
#include "tools/doctor/examination.h"

#define MB (1024.0 * 1024)
enum { SUSPICIOUS_GROWTH_MB = 6, LEAST_LEAK_MB = 10, LARGE_LEAK_MB = 16, FEWEST_RISES = 3 };

static struct {
    size_t measured_resident; /* when the heap was last measured */
    uint64_t next_measure_ns;
    double first, last; /* live bytes, at the start and at the end of the present rise */
    uint64_t first_ns, last_ns;
    size_t rises;
    GHashTable *samples_by_site;
    const patient *patient;
} leak;

static js_value call_growth(const patient *p, const char *name) {
    js_env *env = p->rt->env;
    js_value script = js_call(env, js_get(env, js_env_calls(env), "require"), JS_VALUES(js_text(env, "tools/doctor/growth")));
    js_value result = js_call(env, js_get(env, script, name), 0, NULL);
    js_catch(env);
    return result ? result : js_undefined(env);
}

static void count_sample(const sample *s, void *unused) {
    (void)unused;
    blame b = {0};
    for (size_t i = 0; i < s->count && blame_add_frame(leak.patient->rt, &b, "", s->frames[i].url, s->frames[i].line);) i++;
    void *key = GUINT_TO_POINTER(b.site);
    if (b.site) g_hash_table_insert(leak.samples_by_site, key, (char *)g_hash_table_lookup(leak.samples_by_site, key) + 1);
}

/* A full collection stops the program, so each is followed by a wait many times as long. */
static void measure_heap(const patient *p, bool is_last) {
    uint64_t cpu_before_ns = monitor_cpu_ns(p->monitor);
    double live = js_number_value(p->rt->env, call_growth(p, "liveBytes"));
    uint64_t now_ns = patient_age_ns(p);
    leak.next_measure_ns = now_ns + 12 * (monitor_cpu_ns(p->monitor) - cpu_before_ns);
    if (leak.last && live > leak.last + MB / 2) {
        leak.rises++;
    } else {
        bool starts_over = !leak.last || live < leak.last - (leak.last - leak.first) / 4;
        /* A program that is ending may have let go of everything. */
        if (is_last || !starts_over) return;
        leak.first = live;
        leak.first_ns = now_ns;
        leak.rises = 0;
    }
    leak.last = live;
    leak.last_ns = now_ns;
}

void memory_leaks_measure(const patient *p, size_t resident) {
    leak.patient = p;
    if (!leak.samples_by_site) leak.samples_by_site = g_hash_table_new(NULL, NULL);
    blocks_take_other_samples(leak.rises ? count_sample : NULL);
    if (!leak.measured_resident) leak.measured_resident = resident;
    double step = leak.last ? 2 * MB : SUSPICIOUS_GROWTH_MB * MB;
    if ((double)resident < (double)leak.measured_resident + step || patient_age_ns(p) < leak.next_measure_ns) return;
    leak.measured_resident = resident;
    measure_heap(p, false);
    if (leak.last - leak.first > LEAST_LEAK_MB * MB / 3) call_growth(p, "watchCollections");
}

static uint32_t busiest_site(void) {
    GHashTableIter entries;
    void *site_number, *samples, *best = NULL, *most = NULL;
    for (g_hash_table_iter_init(&entries, leak.samples_by_site); g_hash_table_iter_next(&entries, &site_number, &samples);)
        if ((uintptr_t)samples > (uintptr_t)most) best = site_number, most = samples;
    return GPOINTER_TO_UINT(best);
}

void memory_leaks_judge(const patient *p, json_t *findings) {
    if (!leak.rises) return;
    measure_heap(p, true);
    /* A cache that filled and then stayed full is no leak: the rise must have gone on into the last part of the run. */
    bool is_recent = 2 * leak.last_ns > patient_age_ns(p);
    double grown_mb = (leak.last - leak.first) / MB, seconds = to_ms(leak.last_ns - leak.first_ns) / 1000;
    if (leak.rises < (grown_mb > LARGE_LEAK_MB ? 2 : FEWEST_RISES) || grown_mb < LEAST_LEAK_MB || !is_recent) return;
    double found = js_number_value(p->rt->env, call_growth(p, "siteOfFastestGrowing"));
    bool is_certain = found > 0;
    json_t *finding = finding_add(p, findings, "memory-leak", is_certain ? (uint32_t)found : busiest_site(), 0.3);
    json_object_set_new(finding, "evidence",
                        json_pack("{sf sf sI sb}", "grownMB", grown_mb, "seconds", seconds, "collections",
                                  (json_int_t)leak.rises + 1, "collectionSeen", is_certain));
    finding_say(finding, "summary",
                "Memory that is still in use rose after each of %zu full collections, by %.0f MB in %.1f s.", leak.rises,
                grown_mb, seconds);
    finding_say(finding, "summary",
                is_certain ? "This line adds to the collection that grew most."
                           : "No growing Map, Set or array was seen; this is the line that ran most meanwhile.");
    finding_say(
        finding, "cure",
        "Remove entries when they are done with, or bound the collection, as a cache that drops its oldest entry does.");
}
