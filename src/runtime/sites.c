#include "runtime/sites.h"

#include <glib.h>

#include "base/memory.h"

enum { DEEPEST_FRAME = 48 };

static void sites_destroy(runtime *rt, void *state) {
    (void)rt;
    buf *sites = state;
    for (size_t i = 0; i < sites->length / sizeof(site); i++) free(((site *)sites->data)[i].url);
    buf_free(sites);
}

static buf *sites_of(runtime *rt) {
    static runtime_state_type type = {sizeof(buf), NULL, sites_destroy};
    return runtime_state(rt, &type);
}

/* `place` is "url:line". */
static uint32_t number_of(runtime *rt, const char *place) {
    static runtime_table_type type = RUNTIME_TABLE_TYPE(NULL);
    GHashTable *numbers = runtime_table(rt, &type);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, place));
    if (number) return number;
    site added = {memory_copy_text(place)};
    char *colon = strrchr(added.url, ':');
    *colon = 0;
    added.line = (uint32_t)strtoul(colon + 1, NULL, 10);
    buf_append(sites_of(rt), bytes_at(&added, sizeof added));
    number = (uint32_t)(sites_of(rt)->length / sizeof added);
    g_hash_table_insert(numbers, memory_copy_text(place), GUINT_TO_POINTER(number));
    return number;
}

uint32_t sites_here(runtime *rt) {
    const char *in_package = NULL;
    char *rest = js_backtrace(rt->env, DEEPEST_FRAME);
    for (char *frame; (frame = strsep(&rest, "\n"));) {
        const char *place = strstr(frame, "() at ");
        if (!place) continue;
        place += strlen("() at ");
        if (*place == ':' || !strchr(place, ':') || g_str_has_prefix(place, "node:")) continue;
        if (!strstr(place, "/node_modules/")) return number_of(rt, place);
        if (!in_package) in_package = place;
    }
    return in_package ? number_of(rt, in_package) : 0;
}

const site *sites_get(runtime *rt, uint32_t number) {
    return number ? (const site *)sites_of(rt)->data + number - 1 : NULL;
}
