/* The profiler's samples, read into frames, and gathered into a tree of calls. */
#pragma once

#include <jansson.h>

#include "runtime/runtime.h"

typedef struct {
    const char *name, *url; /* "" if there is none */
    uint32_t line;          /* 0 if it is not known */
    bool is_regex;          /* the name is then the pattern */
} sample_frame;

/* It is valid only while it is being visited. */
typedef struct {
    uint64_t time_ns;
    size_t count;
    const sample_frame *frames; /* innermost first */
} sample;

/* Visits the samples taken since the last call. Given no `visit`, it only drops them. */
void samples_take(runtime *rt, void (*visit)(const sample *s, void *data), void *data);

/* Gives a tree's root. A node is {id, name, url, line, samples, children}: `samples` are those that end in it. */
json_t *call_tree_new(void);

/* Counts a sample, and returns its node's id. A tree stops growing at 20,000 nodes and 200 levels. */
json_int_t call_tree_add(json_t *root, const sample *s);
