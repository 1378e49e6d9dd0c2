/* Finds the variable behind a name, through any number of re-exports. */
#include <stdlib.h>

#include "modules/esm/graph.h"

typedef struct {
    esm_module *module;
    bytes name;
} question;

static int compare_exports(const void *left, const void *right) {
    const syntax_entry *a = left, *b = right;
    if (a->kind == SYNTAX_STAR || b->kind == SYNTAX_STAR) return (a->kind == SYNTAX_STAR) - (b->kind == SYNTAX_STAR);
    if (a->name.length != b->name.length) return a->name.length < b->name.length ? -1 : 1;
    return memcmp(a->name.data, b->name.data, a->name.length);
}

void esm_sort_exports(esm_module *module) {
    syntax_module *entries = &module->entries;
    if (entries->export_count > 1) qsort(entries->exports, entries->export_count, sizeof(syntax_entry), compare_exports);
    for (uint32_t i = 0; i < entries->export_count; i++) module->named_export_count += entries->exports[i].kind != SYNTAX_STAR;
}

static const syntax_entry *find_export(const esm_module *module, bytes name) {
    if (!module->named_export_count) return NULL;
    return bsearch(&(syntax_entry){.name = name}, module->entries.exports, module->named_export_count, sizeof(syntax_entry),
                   compare_exports);
}

/* For an entry that names nothing in another module. */
static esm_binding binding_of(esm_module *module, const syntax_entry *entry) {
    if (entry->kind == SYNTAX_LOCAL) return (esm_binding){module, (int32_t)entry->index, .is_reassigned = entry->is_reassigned};
    return (esm_binding){module->dependencies[entry->index], entry->kind == SYNTAX_SOURCE ? ESM_SOURCE : ESM_NAMESPACE};
}

static void ask(buf *open, esm_module *module, bytes name) {
    buf_append(open, bytes_at(&(question){module, name}, sizeof(question)));
}

static void ask_stars(buf *open, question q, uint32_t search) {
    esm_module *module = q.module;
    if (bytes_equal(q.name, BYTES("default")) || (module->seen_by == search && bytes_equal(module->seen_for, q.name))) return;
    module->seen_by = search;
    module->seen_for = q.name;
    for (uint32_t i = module->named_export_count; i < module->entries.export_count; i++) {
        ask(open, module->dependencies[module->entries.exports[i].index], q.name);
    }
}

esm_binding esm_resolve_export(esm_graph *graph, esm_module *module, bytes name) {
    uint32_t search = ++graph->searches;
    esm_binding answer = {0};
    buf open = {0};
    for (question q = {module, name};;) {
        const syntax_entry *entry = find_export(q.module, q.name);
        uint32_t *seen_by = entry ? &q.module->export_seen_by[entry - q.module->entries.exports] : NULL;
        if (!entry) {
            ask_stars(&open, q, search);
        } else if (entry->kind != SYNTAX_NAMED) {
            esm_binding found = binding_of(q.module, entry);
            if (answer.module && (answer.module != found.module || answer.slot != found.slot)) {
                answer = (esm_binding){.is_ambiguous = true};
                break;
            }
            answer = found;
        } else if (*seen_by != search) {
            *seen_by = search;
            ask(&open, q.module->dependencies[entry->index], entry->imported);
        }
        if (!open.length) break;
        open.length -= sizeof q;
        memcpy(&q, open.data + open.length, sizeof q);
    }
    buf_free(&open);
    return answer;
}

esm_binding esm_resolve_entry(esm_graph *graph, esm_module *module, const syntax_entry *entry) {
    if (entry->kind != SYNTAX_NAMED) return binding_of(module, entry);
    return esm_resolve_export(graph, module->dependencies[entry->index], entry->imported);
}

buf esm_exported_names(esm_graph *graph, esm_module *module) {
    uint32_t search = module->seen_by = ++graph->searches;
    buf names = {0}, sources = {0};
    esm_push(&sources, module);
    for (size_t next = 0; next < esm_count(&sources); next++) {
        esm_module *source = esm_items(&sources)[next];
        for (uint32_t i = 0; i < source->entries.export_count; i++) {
            const syntax_entry *entry = &source->entries.exports[i];
            if (entry->kind != SYNTAX_STAR) {
                buf_append(&names, bytes_at(&entry->name, sizeof(bytes)));
            } else if (source->dependencies[entry->index]->seen_by != search) {
                source->dependencies[entry->index]->seen_by = search;
                esm_push(&sources, source->dependencies[entry->index]);
            }
        }
    }
    buf_free(&sources);
    return names;
}
