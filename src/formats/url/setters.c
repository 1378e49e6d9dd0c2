/* A setter takes the URL apart, replaces one part, and writes it again. */
#include <glib.h>

#include "formats/url/parts.h"

typedef struct {
    bytes scheme, username, password, host, path, query, fragment; /* the last two have no `data` when absent */
    int port;
    bool has_host, has_new_host, has_new_path;
} url_parts;

static bytes after_mark(const url *u, size_t start, size_t end) {
    return start < end ? url_slice(u, start + 1, end) : (bytes){0};
}

static url_parts take_apart(const url *u) {
    url_parts parts = {
        .scheme = url_slice(u, 0, u->scheme_end - 1),
        .path = url_slice(u, u->path_start, u->query_start),
        .query = after_mark(u, u->query_start, u->fragment_start),
        .fragment = after_mark(u, u->fragment_start, u->href.length),
        .port = URL_NO_PORT,
        .has_host = url_has_host(u),
    };
    if (!parts.has_host) return parts;
    parts.username = url_slice(u, u->scheme_end + 2, u->username_end);
    parts.password = after_mark(u, u->username_end, u->host_start - 1);
    parts.host = url_slice(u, u->host_start, u->host_end);
    parts.port = url_parse_port(after_mark(u, u->host_end, u->path_start));
    return parts;
}

static bool put_together(url *u, const url_parts *parts) {
    url_begin(u, parts->scheme);
    if (parts->has_host) {
        url_append_credentials(u, parts->username, parts->password);
        if (!parts->has_new_host) buf_append(&u->href, parts->host);
        else if (!url_append_host(u, parts->host)) return false;
        u->host_end = u->href.length;
        url_append_port(u, parts->port);
    }
    if (parts->has_new_path) url_append_path(u, parts->path);
    else buf_append(&u->href, parts->path);
    url_append_query(u, parts->query);
    url_append_fragment(u, parts->fragment);
    return true;
}

static bool has_credentials_or_port(const url_parts *parts) {
    return parts->username.length || parts->password.length || parts->port != URL_NO_PORT;
}

/* Each of these returns false to leave the URL as it is. */

static bool set_scheme(const url *u, url_parts *parts, bytes value_and_colon) {
    parts->scheme = bytes_slice(value_and_colon, 0, url_scheme_length(value_and_colon));
    if (parts->scheme.length == 0 || (u->scheme == URL_FILE && parts->host.length == 0)) return false;
    url changed = {0};
    url_begin(&changed, parts->scheme);
    url_free(&changed);
    return url_is_special(&changed) == url_is_special(u) && !(changed.scheme == URL_FILE && has_credentials_or_port(parts));
}

/* Whatever follows the digits is ignored. */
static bool set_port(url_parts *parts, bytes value) {
    size_t digits = 0;
    while (digits < value.length && g_ascii_isdigit(value.data[digits])) digits++;
    int port = url_parse_port(bytes_slice(value, 0, digits));
    if (port >= 0) parts->port = port;
    return port >= 0;
}

static bool set_host(const url *u, url_parts *parts, bytes value, bool takes_port) {
    size_t end = 0;
    while (end < value.length && !url_is_slash(u, value.data[end]) && value.data[end] != '?' && value.data[end] != '#') end++;
    value.length = end;
    parts->host = bytes_slice(value, 0, u->scheme == URL_FILE ? end : url_host_length(value));
    parts->has_host = parts->has_new_host = true;
    if (parts->host.length == end) return end > 0 || !has_credentials_or_port(parts);
    set_port(parts, bytes_after(value, parts->host.length + 1));
    return takes_port && parts->host.length > 0;
}

/* A query or fragment. `given` still has its tabs and line ends. */
static bytes marked_part(bytes given, bytes value, uint8_t mark) {
    return given.length ? bytes_after(value, given.data[0] == mark) : (bytes){0};
}

static bool replace_part(const url *u, url_parts *parts, url_field field, bytes given, buf *value) {
    bool takes_credentials = parts->host.length > 0 && u->scheme != URL_FILE;
    switch (field) {
    case URL_PROTOCOL: buf_append_byte(value, ':'); return set_scheme(u, parts, buf_bytes(value));
    case URL_USERNAME: parts->username = given; return takes_credentials;
    case URL_PASSWORD: parts->password = given; return takes_credentials;
    case URL_HOST:
    case URL_HOSTNAME: return !url_has_opaque_path(u) && set_host(u, parts, buf_bytes(value), field == URL_HOST);
    case URL_PORT: parts->port = URL_NO_PORT; return takes_credentials && (!given.length || set_port(parts, buf_bytes(value)));
    case URL_PATHNAME:
        parts->path = buf_bytes(value);
        parts->has_new_path = true;
        return !url_has_opaque_path(u);
    case URL_SEARCH: parts->query = marked_part(given, buf_bytes(value), '?'); return true;
    case URL_HASH: parts->fragment = marked_part(given, buf_bytes(value), '#'); return true;
    }
    UNREACHABLE();
}

void url_set(url *u, url_field field, bytes value) {
    buf clean = {0};
    buf_reserve(&clean, value.length + 1);
    bytes without_breaks = url_without_breaks(value, &clean);
    if (without_breaks.data != clean.data) buf_append(&clean, without_breaks);

    url_parts parts = take_apart(u);
    url changed = {0};
    if (replace_part(u, &parts, field, value, &clean) && put_together(&changed, &parts)) {
        url_free(u);
        *u = changed;
    } else {
        url_free(&changed);
    }
    buf_free(&clean);
}
