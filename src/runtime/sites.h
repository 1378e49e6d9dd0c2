/* Lines of a program's own code, numbered so that an event can carry one. */
#pragma once

#include "runtime/runtime.h"

typedef struct {
    char *url;
    uint32_t line;
} site;

/* Who is to blame for what is running. */
typedef struct {
    uint32_t site;    /* the innermost line outside gyre and node_modules; failing that, inside node_modules; else 0 */
    char callee[64];  /* the function of gyre's, the engine's or a package's that this line called, or "" */
    char package[64]; /* the outermost package between that line and the top of the stack, or "" */
} blame;

/* Takes frames innermost first, and returns false once it needs no more. Start with all zeroes. */
bool blame_add_frame(runtime *rt, blame *b, const char *name, const char *url, uint32_t line);

blame blame_here(runtime *rt);

/* Whether the site's line, `offset` lines on, is code that matches a regular expression. If so, gives that line's site; else 0.
 */
uint32_t sites_match(runtime *rt, uint32_t number, int offset, const char *pattern);

/* The engine places a loop's head at the last expression before it. Gives that loop's site, if one follows in the same block.
 */
uint32_t sites_loop_at(runtime *rt, uint32_t number);

/* Its file, as a path if it has one: an ES module's is known by URL. */
const char *site_path(const site *place, arena *a);

/* Its file's name and its line, such as "login.cjs:9". */
void site_describe(const site *place, buf *text);

/* NULL for 0. Valid until the next site is numbered. */
const site *sites_get(runtime *rt, uint32_t number);
