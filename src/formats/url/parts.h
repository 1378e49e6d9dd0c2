/* What the parser and the setters share: each function appends one part to a URL under construction. */
#pragma once

#include "formats/url/url.h"

enum { URL_NO_PORT = -1, URL_BAD_PORT = -2 };

static inline bytes bytes_after(bytes text, size_t start) {
    return bytes_slice(text, start, text.length);
}

static inline bool url_is_special(const url *u) {
    return u->scheme != URL_OTHER;
}

static inline bool url_is_slash(const url *u, uint8_t byte) {
    return byte == '/' || (byte == '\\' && url_is_special(u));
}

static inline bool url_has_host(const url *u) {
    return u->host_start > u->scheme_end;
}

static inline bool url_has_opaque_path(const url *u) {
    return !url_has_host(u) && (u->path_start == u->query_start || u->href.data[u->path_start] != '/');
}

/* `input` without tabs and line ends. It is `input` itself, or lies in `storage`. */
bytes url_without_breaks(bytes input, buf *storage);

/* How long the scheme at the start of `input` is, without its colon. 0 if there is none. */
size_t url_scheme_length(bytes input);

/* Where the host ends in "host:port". */
size_t url_host_length(bytes host_and_port);

/* A port, or one of the two constants. */
int url_parse_port(bytes digits);

/* Empties `u` and gives it a scheme, and no host. */
void url_begin(url *u, bytes scheme);
void url_append_credentials(url *u, bytes username, bytes password);
bool url_append_host(url *u, bytes host);
void url_append_port(url *u, int port);

/* `text` is a whole path, with or without its first slash. */
void url_append_path(url *u, bytes text);

/* These end the part before them. Their text has no "?" or "#" in front, and its `data` is NULL for a part that is absent. */
void url_append_query(url *u, bytes text);
void url_append_fragment(url *u, bytes text);
