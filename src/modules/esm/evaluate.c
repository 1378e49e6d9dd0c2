/* The order in which modules run: depth first, a cycle as one unit, and those that wait in the order they began to. */
#include <stdlib.h>

#include "modules/esm/graph.h"

typedef struct {
    esm_graph *graph;
    uint32_t number;
    esm_module *top; /* of the stack of modules whose cycle is still open */
    uint32_t count;
} walk;

static void enter(walk *w, esm_module *module, esm_module *caller) {
    module->status = ESM_EVALUATING;
    module->index = module->least_index = w->count++;
    module->caller = caller;
    module->below = w->top;
    module->walk = w->number;
    w->top = module;
}

/* Takes account of a dependency that has been entered. Returns the failure that it brings, if any. */
static esm_module *depend(const walk *w, esm_module *module, esm_module *dependency) {
    if (dependency->failure) return dependency->failure;
    if (dependency->status != ESM_EVALUATING) {
        dependency = dependency->cycle_root;
        if (dependency->failure) return dependency->failure;
    } else if (dependency->walk == w->number && dependency->least_index < module->least_index) {
        module->least_index = dependency->least_index;
    }
    if (dependency->async_order) {
        module->pending++;
        esm_push(&dependency->async_parents, module);
    }
    return NULL;
}

static void close_cycle(walk *w, esm_module *root) {
    for (esm_module *member = NULL; member != root; w->top = member->below) {
        member = w->top;
        member->status = member->async_order ? ESM_EVALUATING_ASYNC : ESM_EVALUATED;
        member->cycle_root = root;
    }
}

/* Returns the module that threw, if one did. */
static esm_module *run(walk *w, esm_module *root) {
    enter(w, root, NULL);
    for (esm_module *module = root; module;) {
        if (module->next_request < module->entries.request_count) {
            esm_module *dependency = esm_dependency(module, module->next_request), *failure;
            if (dependency && dependency->status == ESM_LINKED) {
                enter(w, dependency, module);
                module = dependency;
            } else if (dependency && (failure = depend(w, module, dependency))) {
                return failure;
            } else {
                module->next_request++;
            }
            continue;
        }
        if (module->pending || module->entries.awaits) module->async_order = ++w->graph->async_count;
        if (!module->pending && !w->graph->execute(w->graph, module)) return module;
        if (module->least_index == module->index) close_cycle(w, module);
        module = module->caller;
    }
    return NULL;
}

esm_module *esm_evaluate(esm_graph *graph, esm_module *module) {
    if (module->status == ESM_LINKED) {
        walk w = {graph, ++graph->searches};
        for (esm_module *failure = run(&w, module); w.top; w.top = w.top->below) {
            w.top->status = ESM_EVALUATED;
            w.top->failure = failure;
            w.top->async_order = 0;
        }
    }
    return module->cycle_root ? module->cycle_root : module;
}

static void settle(esm_graph *graph, esm_module *module, esm_module *failure) {
    module->status = ESM_EVALUATED;
    module->failure = failure;
    module->async_order = 0;
    graph->on_settled(graph, module);
}

static void reject(esm_graph *graph, esm_module *thrower) {
    buf open = {0};
    for (esm_push(&open, thrower); open.length;) {
        open.length -= sizeof(esm_module *);
        esm_module *module = esm_items(&open)[esm_count(&open)];
        if (module->status == ESM_EVALUATED) continue;
        settle(graph, module, thrower);
        for (size_t i = esm_count(&module->async_parents); i-- > 0;) esm_push(&open, esm_items(&module->async_parents)[i]);
    }
    buf_free(&open);
}

static void release_parents(esm_module *module, buf *ready) {
    for (size_t i = 0; i < esm_count(&module->async_parents); i++) {
        esm_module *parent = esm_items(&module->async_parents)[i];
        bool has_failed = parent->failure || (parent->cycle_root && parent->cycle_root->failure);
        if (!has_failed && --parent->pending == 0) esm_push(ready, parent);
    }
}

static int compare_async_order(const void *left, const void *right) {
    return (*(esm_module *const *)left)->async_order < (*(esm_module *const *)right)->async_order ? -1 : 1;
}

void esm_finish(esm_graph *graph, esm_module *module, bool threw) {
    if (module->status == ESM_EVALUATED) return;
    if (threw) {
        reject(graph, module);
        return;
    }
    settle(graph, module, NULL);
    buf ready = {0};
    release_parents(module, &ready);
    for (size_t i = 0; i < esm_count(&ready); i++) {
        if (!esm_items(&ready)[i]->entries.awaits) release_parents(esm_items(&ready)[i], &ready);
    }
    if (ready.length) qsort(ready.data, esm_count(&ready), sizeof(esm_module *), compare_async_order);
    for (size_t i = 0; i < esm_count(&ready); i++) {
        esm_module *next = esm_items(&ready)[i];
        if (next->status == ESM_EVALUATED) continue;
        if (!graph->execute(graph, next)) reject(graph, next);
        else if (!next->entries.awaits) settle(graph, next, NULL);
    }
    buf_free(&ready);
}
