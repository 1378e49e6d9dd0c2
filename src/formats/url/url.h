/*
 * The URL Standard's parser and setters. A URL is kept as its serialisation, which is ASCII, and the places of its parts:
 *
 *     https://name:secret@example.com:8080/path?query#fragment
 *           |     |       |          |    |    |     `fragment_start
 *           |     |       `host_start|    |    `query_start
 *           |     `username_end      |    `path_start
 *           `scheme_end              `host_end
 *
 * A part that is absent is empty, so the places never decrease.
 */
#pragma once

#include "base/bytes.h"

typedef enum { URL_OTHER, URL_HTTP, URL_HTTPS, URL_WS, URL_WSS, URL_FTP, URL_FILE } url_scheme;

typedef struct {
    buf href;
    url_scheme scheme;
    size_t scheme_end, username_end, host_start, host_end, path_start, query_start, fragment_start;
} url;

/* `input` is UTF-8 and `base` may be NULL. `u` is all zeroes or an earlier URL, whose memory is used again. */
bool url_parse(url *u, bytes input, const url *base);

static inline void url_free(url *u) {
    buf_free(&u->href);
}

static inline bytes url_slice(const url *u, size_t start, size_t end) {
    return bytes_slice(buf_bytes(&u->href), start, end);
}

/* The port that is written, else the scheme's own, else -1. */
int url_port(const url *u);

typedef enum {
    URL_PROTOCOL,
    URL_USERNAME,
    URL_PASSWORD,
    URL_HOST,
    URL_HOSTNAME,
    URL_PORT,
    URL_PATHNAME,
    URL_SEARCH,
    URL_HASH
} url_field;

/* Does what assigning to that property of a URL object does, which for a bad value is nothing. */
void url_set(url *u, url_field field, bytes value);
