/* A thread's module graph, joined to records.js, which holds each module's JS values under the same id. */
#pragma once

#include <glib.h>

#include "modules/esm/graph.h"
#include "runtime/runtime.h"

typedef struct {
    esm_graph graph;
    js_env *env;
    GHashTable *by_url;
    js_ref execute, on_settled;
} loader;

loader *loader_of(js_env *env);

/* The module that an ARG_UINT32 names. */
esm_module *loader_module(js_env *env, const js_arg *id);
