/* One HTML file that needs nothing else, and may load nothing else. */
#pragma once

#include "base/bytes.h"

/* The lists hold ids of embedded files (base/embedded.h), and end with NULL. theme.css and dom.js are always there. */
typedef struct {
    const char *title;
    const char *const *styles;
    const char *const *scripts; /* the first runs, and may require the others */
    bytes json;                 /* what `require('data')` gives */
} page;

void page_write(const page *content, buf *html);
