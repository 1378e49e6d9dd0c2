/* The graph of ES modules, which the specification's algorithms link and evaluate. It knows no JS value, and never recurses. */
#pragma once

#include "syntax/syntax.h"

typedef enum { ESM_UNLINKED, ESM_LINKED, ESM_EVALUATING, ESM_EVALUATING_ASYNC, ESM_EVALUATED } esm_status;

typedef struct esm_module esm_module;

struct esm_module {
    uint32_t id;
    const char *url;
    const char *folder; /* if it is source in a file */
    buf code;           /* until it is linked; empty if it has no source */
    bool is_commonjs;
    bool is_reached_early; /* a cycle may use its bindings before it has run */
    esm_status status;
    syntax_module entries; /* exports that have a name come first, sorted */
    uint32_t named_export_count;
    esm_module **dependencies; /* one for each request */

    /* Searches number themselves, and mark what they have seen. */
    uint32_t seen_by, *export_seen_by;
    bytes seen_for;

    esm_module *failure; /* the module whose error this one has */
    esm_module *cycle_root, *caller, *below;
    uint32_t walk; /* that entered it; a body may start another */
    uint32_t next_request, index, least_index, pending;
    uint64_t async_order; /* 0 unless it is waiting, or being waited for */
    buf async_parents;
};

typedef struct esm_graph esm_graph;

struct esm_graph {
    buf modules;
    arena memory; /* for the modules and their entries */
    uint32_t searches;
    uint64_t async_count;
    /* Runs a module's body, or starts it if it awaits. False if it threw. It may evaluate other modules. */
    bool (*execute)(esm_graph *graph, esm_module *module);
    /* A module that was ESM_EVALUATING_ASYNC is done. */
    void (*on_settled)(esm_graph *graph, esm_module *module);
};

/* For a buf of pointers to modules. */
static inline size_t esm_count(const buf *list) {
    return list->length / sizeof(esm_module *);
}

static inline esm_module **esm_items(const buf *list) {
    return (esm_module **)(void *)list->data;
}

static inline void esm_push(buf *list, esm_module *module) {
    buf_append(list, bytes_at(&module, sizeof(esm_module *)));
}

/* NULL for a request that wants only the source, and so takes no part in linking or evaluation. */
static inline esm_module *esm_dependency(const esm_module *module, uint32_t request) {
    return module->entries.requests[request].only_source ? NULL : module->dependencies[request];
}

/* graph.c */

/* The caller fills in `dependencies`. */
esm_module *esm_add(esm_graph *graph, syntax_module entries);
void esm_free(esm_graph *graph);

/* What `root` reaches through modules whose status is below `limit`, dependencies before those that import them. */
buf esm_reachable(esm_graph *graph, esm_module *root, esm_status limit);

/* Sets `is_reached_early` throughout a list from esm_reachable. */
void esm_mark_cycles(esm_graph *graph, const buf *modules);

/* link.c */

enum { ESM_NAMESPACE = -1, ESM_SOURCE = -2 };

typedef struct {
    esm_module *module; /* NULL if there is no such export, or more than one */
    int32_t slot;       /* of a getter, or one of the two above */
    bool is_ambiguous, is_reassigned;
} esm_binding;

void esm_sort_exports(esm_module *module);

/* What an import, or an export, of `module` refers to. */
esm_binding esm_resolve_entry(esm_graph *graph, esm_module *module, const syntax_entry *entry);
esm_binding esm_resolve_export(esm_graph *graph, esm_module *module, bytes name);

/* The names that `module` may export, as an array of bytes. A name can repeat, and can be ambiguous. */
buf esm_exported_names(esm_graph *graph, esm_module *module);

/* evaluate.c */

/* Evaluates a linked module. Returns the one whose status and `failure` now tell how that went. */
esm_module *esm_evaluate(esm_graph *graph, esm_module *module);

/* The body of a module that awaits has ended. */
void esm_finish(esm_graph *graph, esm_module *module, bool threw);
