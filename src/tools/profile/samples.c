#include "tools/profile/samples.h"

#include <glib.h>

#include "engine/profiler.h"

enum { DEEPEST_FRAME = 200, MOST_NODES = 20000 };

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static json_int_t integer_of(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static void visit_trace(const json_t *trace, GHashTable *urls, void (*visit)(const sample *, void *), void *data) {
    sample_frame frames[DEEPEST_FRAME];
    sample s = {(uint64_t)(json_number_value(json_object_get(trace, "timestamp")) * 1e9), 0, frames};
    for (const json_t *frame; s.count < DEEPEST_FRAME && (frame = json_array_get(json_object_get(trace, "frames"), s.count));) {
        const char *url = g_hash_table_lookup(urls, GSIZE_TO_POINTER(integer_of(frame, "sourceID")));
        uint32_t line = (uint32_t)integer_of(frame, "line");
        frames[s.count++] = (sample_frame){text_of(frame, "name"), url ? url : "", line == UINT32_MAX ? 0 : line,
                                           strcmp(text_of(frame, "category"), "RegExp") == 0};
    }
    visit(&s, data);
}

void samples_take(runtime *rt, void (*visit)(const sample *s, void *data), void *data) {
    buf text = {0};
    js_profiler_take(rt->env, &text);
    json_t *root = visit ? json_loads(buf_text(&text), JSON_ALLOW_NUL, NULL) : NULL, *item;
    buf_free(&text);
    if (!root) return;
    GHashTable *urls = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; (item = json_array_get(json_object_get(root, "sources"), i)); i++)
        g_hash_table_insert(urls, GSIZE_TO_POINTER(integer_of(item, "sourceID")), (char *)text_of(item, "url"));
    for (size_t i = 0; (item = json_array_get(json_object_get(root, "traces"), i)); i++) visit_trace(item, urls, visit, data);
    g_hash_table_destroy(urls);
    json_decref(root);
}

static json_t *node_new(json_int_t id, const sample_frame *frame) {
    return json_pack("{sI ss ss si si s[]}", "id", id, "name", frame->name, "url", frame->url, "line", (int)frame->line,
                     "samples", 0, "children");
}

json_t *call_tree_new(void) {
    json_t *root = node_new(1, &(sample_frame){"(root)", ""});
    json_object_set_new(root, "nodes", json_integer(1));
    return root;
}

/* A function has one node for each caller, with the first line that it was seen at. */
static json_t *child_for(json_t *root, json_t *parent, const sample_frame *frame) {
    json_t *children = json_object_get(parent, "children"), *child;
    for (size_t i = 0; (child = json_array_get(children, i)); i++)
        if (strcmp(text_of(child, "name"), frame->name) == 0 && strcmp(text_of(child, "url"), frame->url) == 0) return child;
    json_int_t id = integer_of(root, "nodes") + 1;
    if (id > MOST_NODES || !(child = node_new(id, frame))) return parent;
    json_integer_set(json_object_get(root, "nodes"), id);
    json_array_append_new(children, child);
    return child;
}

json_int_t call_tree_add(json_t *root, const sample *s) {
    json_t *node = root;
    for (size_t i = s->count; i--;) node = child_for(root, node, &s->frames[i]);
    json_integer_set(json_object_get(node, "samples"), integer_of(node, "samples") + 1);
    return integer_of(node, "id");
}
