/*
 * Shared libraries that are loaded on first use, to keep them out of start-up. Code calls their functions by name as usual:
 * the build (scripts/steps/stubs.js) gives each one a stub that jumps through a table, which library_load fills.
 */
#pragma once

#include <stdatomic.h>

#include "base/check.h"

typedef struct {
    const char *file;
    const char *names; /* one after another, each ended by a NUL; then an empty one */
    void **addresses;
    atomic_bool loaded;
} library;

extern library library_crypto, library_ssl, library_brotlienc, library_brotlidec, library_deflate, library_cares;

/* NULL, or the dynamic loader's complaint. Any thread may call it, any number of times. */
const char *library_load(library *lib);
