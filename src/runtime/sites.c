#include "runtime/sites.h"

#include <glib.h>
#include <stdio.h>

#include "base/memory.h"
#include "runtime/sources.h"

enum { DEEPEST_FRAME = 48, LONGEST_READ_LINE = 500, FARTHEST_LOOP = 12 };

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

static uint32_t number_of(runtime *rt, const char *url, uint32_t line) {
    static runtime_table_type type = RUNTIME_TABLE_TYPE(NULL);
    GHashTable *numbers = runtime_table(rt, &type);
    char *key = g_strdup_printf("%s:%u", url, line);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
    if (!number) {
        buf_append(sites_of(rt), bytes_at(&(site){memory_copy_text(url), line}, sizeof(site)));
        number = (uint32_t)(sites_of(rt)->length / sizeof(site));
        g_hash_table_insert(numbers, memory_copy_text(key), GUINT_TO_POINTER(number));
    }
    g_free(key);
    return number;
}

bool blame_add_frame(runtime *rt, blame *b, const char *name, const char *url, uint32_t line) {
    static const char PACKAGES[] = "/node_modules/";
    const char *package = g_strrstr(url, PACKAGES);
    if (line && *url && !g_str_has_prefix(url, "node:")) {
        if (!package || !b->site) b->site = number_of(rt, url, line);
        if (!package) return false;
        package += strlen(PACKAGES);
        const char *end = strchrnul(*package == '@' && strchr(package, '/') ? strchr(package, '/') + 1 : package, '/');
        snprintf(b->package, sizeof b->package, "%.*s", (int)(end - package), package);
    }
    /* Once a package's line stands in for the program's, what called that package is not the callee. */
    if (*name && (package || !b->site)) g_strlcpy(b->callee, name, sizeof b->callee);
    return true;
}

blame blame_here(runtime *rt) {
    blame b = {0};
    arena mark = *js_scratch(rt->env);
    char *rest = js_backtrace(rt->env, DEEPEST_FRAME);
    for (char *frame; (frame = strsep(&rest, "\n"));) {
        char *name = strchr(frame, ' '), *url = strstr(frame, "() at ");
        if (!name || !url) continue;
        *url = 0;
        url += strlen("() at ");
        char *colon = strrchr(url, ':');
        if (colon) *colon = 0;
        if (!blame_add_frame(rt, &b, name + 1, url, colon ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0)) break;
    }
    arena_rewind(js_scratch(rt->env), mark);
    return b;
}

static const char *line_near(runtime *rt, const site *place, int offset) {
    source *script = place ? sources_find(rt, place->url) : NULL;
    if (!script || (int64_t)place->line + offset < 1) return "";
    bytes text = source_line(script, place->line + (uint32_t)offset);
    return arena_copy_text(js_scratch(rt->env), bytes_slice(text, 0, MIN(text.length, LONGEST_READ_LINE)));
}

uint32_t sites_match(runtime *rt, uint32_t number, int offset, const char *pattern) {
    const site *place = sites_get(rt, number);
    const char *text = line_near(rt, place, offset);
    text += strspn(text, " \t");
    bool is_comment = *text == '*' || g_str_has_prefix(text, "//") || g_str_has_prefix(text, "/*");
    if (!*text || is_comment || !g_regex_match_simple(pattern, text, G_REGEX_RAW, 0)) return 0;
    return number_of(rt, place->url, place->line + (uint32_t)offset);
}

uint32_t sites_loop_at(runtime *rt, uint32_t number) {
    const char *first = line_near(rt, sites_get(rt, number), 0);
    size_t depth = strspn(first, " \t") + g_str_has_suffix(first, "{");
    for (int offset = 0; offset <= FARTHEST_LOOP; offset++) {
        const char *text = line_near(rt, sites_get(rt, number), offset);
        size_t indent = strspn(text, " \t");
        if (offset && text[indent] && indent < depth) break;
        uint32_t found = sites_match(rt, number, offset, "\\b((for|while) *\\(|do *\\{)");
        if (found) return found;
    }
    return number;
}

const char *site_path(const site *place, arena *a) {
    char *path = g_filename_from_uri(place->url, NULL, NULL);
    const char *copy = arena_copy_text(a, bytes_of_text(path ? path : place->url));
    g_free(path);
    return copy;
}

void site_describe(const site *place, buf *text) {
    arena a = {0};
    const char *path = site_path(place, &a), *slash = strrchr(path, '/');
    buf_printf(text, "%s:%u", slash ? slash + 1 : path, place->line);
    arena_free(&a);
}

const site *sites_get(runtime *rt, uint32_t number) {
    return number ? (const site *)sites_of(rt)->data + number - 1 : NULL;
}
