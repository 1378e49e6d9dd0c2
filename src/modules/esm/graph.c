#include "modules/esm/graph.h"

static void *allocate_zeroed(arena *memory, size_t size) {
    return memset(arena_allocate(memory, size), 0, size);
}

esm_module *esm_add(esm_graph *graph, syntax_module entries) {
    esm_module *module = ARENA_NEW(&graph->memory, esm_module);
    module->id = (uint32_t)esm_count(&graph->modules);
    module->entries = entries;
    module->dependencies = allocate_zeroed(&graph->memory, entries.request_count * sizeof(esm_module *));
    module->export_seen_by = allocate_zeroed(&graph->memory, entries.export_count * sizeof(uint32_t));
    esm_sort_exports(module);
    esm_push(&graph->modules, module);
    return module;
}

void esm_free(esm_graph *graph) {
    for (size_t i = 0; i < esm_count(&graph->modules); i++) {
        esm_module *module = esm_items(&graph->modules)[i];
        buf_free(&module->async_parents);
        buf_free(&module->code);
    }
    buf_free(&graph->modules);
    arena_free(&graph->memory);
}

buf esm_reachable(esm_graph *graph, esm_module *root, esm_status limit) {
    typedef struct {
        esm_module *module;
        uint32_t request;
    } step;
    buf found = {0}, path = {0};
    uint32_t search = ++graph->searches;
    for (esm_module *next = root; next || path.length;) {
        if (next && next->seen_by != search && next->status < limit) {
            next->seen_by = search;
            buf_append(&path, bytes_at(&(step){next}, sizeof(step)));
        }
        next = NULL;
        if (!path.length) break;
        step *last = (step *)(void *)(path.data + path.length) - 1;
        if (last->request == last->module->entries.request_count) {
            esm_push(&found, last->module);
            path.length -= sizeof(step);
        } else {
            next = esm_dependency(last->module, last->request++);
        }
    }
    buf_free(&path);
    return found;
}

/* Backward, importers come first, so a dependency that has come up already closes a cycle. The second pass spreads that. */
void esm_mark_cycles(esm_graph *graph, const buf *modules) {
    for (int pass = 0; pass < 2; pass++) {
        uint32_t search = ++graph->searches;
        for (size_t i = esm_count(modules); i-- > 0;) {
            esm_module *module = esm_items(modules)[i];
            module->seen_by = search;
            for (uint32_t request = 0; request < module->entries.request_count; request++) {
                esm_module *dependency = esm_dependency(module, request);
                if (dependency && dependency->status == ESM_UNLINKED) {
                    dependency->is_reached_early |= module->is_reached_early || dependency->seen_by == search;
                }
            }
        }
    }
}
