/* The query and fragment are split off first, so the parser needs no state machine: it appends one part after another. */
#include <glib.h>

#include "formats/url/host.h"
#include "formats/url/parts.h"
#include "formats/url/percent.h"

static const struct {
    char name[8];
    size_t length;
    int port;
} schemes[] = {
    [URL_OTHER] = {"", 0, URL_NO_PORT},    [URL_HTTP] = {"http", 4, 80},
    [URL_HTTPS] = {"https", 5, 443},       [URL_WS] = {"ws", 2, 80},
    [URL_WSS] = {"wss", 3, 443},           [URL_FTP] = {"ftp", 3, 21},
    [URL_FILE] = {"file", 4, URL_NO_PORT},
};

bytes url_without_breaks(bytes input, buf *storage) {
    if (input.length == 0) return BYTES("");
    if (!memchr(input.data, '\t', input.length) && !memchr(input.data, '\n', input.length) &&
        !memchr(input.data, '\r', input.length))
        return input;
    uint8_t *out = buf_reserve(storage, input.length);
    for (size_t i = 0; i < input.length; i++)
        if (input.data[i] != '\t' && input.data[i] != '\n' && input.data[i] != '\r') out[storage->length++] = input.data[i];
    return buf_bytes(storage);
}

/* Cuts `text` at its first `separator` and returns what followed that. */
static bytes cut_at(bytes *text, uint8_t separator) {
    const uint8_t *found = memchr(text->data, separator, text->length);
    if (!found) return (bytes){0};
    bytes tail = bytes_after(*text, (size_t)(found - text->data) + 1);
    text->length -= tail.length + 1;
    return tail;
}

static size_t count_slashes(const url *u, bytes text) {
    size_t count = 0;
    while (count < text.length && url_is_slash(u, text.data[count])) count++;
    return count;
}

static size_t until_slash(const url *u, bytes text) {
    uint8_t other_slash = url_is_special(u) ? '\\' : '/';
    size_t length = 0;
    while (length < text.length && text.data[length] != '/' && text.data[length] != other_slash) length++;
    return length;
}

/* Scheme */

size_t url_scheme_length(bytes input) {
    if (input.length == 0 || !g_ascii_isalpha(input.data[0])) return 0;
    for (size_t i = 1; i < input.length; i++) {
        uint8_t byte = input.data[i];
        if (byte == ':') return i;
        if (!g_ascii_isalnum(byte) && byte != '+' && byte != '-' && byte != '.') break;
    }
    return 0;
}

void url_begin(url *u, bytes scheme) {
    u->href.length = 0;
    uint8_t *lower = buf_reserve(&u->href, scheme.length + 1);
    /* Digits, "+", "-" and "." have this bit already. */
    for (size_t i = 0; i < scheme.length; i++) lower[i] = scheme.data[i] | 0x20;
    lower[scheme.length] = ':';
    u->scheme = URL_FILE;
    while (u->scheme != URL_OTHER &&
           !bytes_equal(bytes_at(lower, scheme.length), bytes_at(schemes[u->scheme].name, schemes[u->scheme].length)))
        u->scheme--;
    u->href.length = u->scheme_end = u->username_end = u->host_start = u->host_end = u->path_start = scheme.length + 1;
}

/* Authority */

void url_append_credentials(url *u, bytes username, bytes password) {
    buf_append(&u->href, BYTES("//"));
    percent_encode(&u->href, username, PERCENT_USERINFO);
    u->username_end = u->href.length;
    if (password.length) buf_append_byte(&u->href, ':');
    percent_encode(&u->href, password, PERCENT_USERINFO);
    if (username.length || password.length) buf_append_byte(&u->href, '@');
    u->host_start = u->href.length;
}

size_t url_host_length(bytes host_and_port) {
    bool in_brackets = false;
    for (size_t i = 0; i < host_and_port.length; i++) {
        uint8_t byte = host_and_port.data[i];
        if (byte == ':' && !in_brackets) return i;
        if (byte == '[' || byte == ']') in_brackets = byte == '[';
    }
    return host_and_port.length;
}

bool url_append_host(url *u, bytes host) {
    bool is_file = u->scheme == URL_FILE;
    if (!(is_file && host.length == 0) && !host_parse(&u->href, host, url_is_special(u))) return false;
    if (is_file && bytes_equal(url_slice(u, u->host_start, u->href.length), BYTES("localhost"))) u->href.length = u->host_start;
    u->host_end = u->path_start = u->href.length;
    return true;
}

int url_parse_port(bytes digits) {
    int port = 0;
    for (size_t i = 0; i < digits.length; i++) {
        port = port * 10 + digits.data[i] - '0';
        if (!g_ascii_isdigit(digits.data[i]) || port > UINT16_MAX) return URL_BAD_PORT;
    }
    return digits.length ? port : URL_NO_PORT;
}

void url_append_port(url *u, int port) {
    if (port != URL_NO_PORT && port != schemes[u->scheme].port) {
        uint8_t text[sizeof ":65535"], *end = text + sizeof text, *start = end;
        do *--start = '0' + port % 10;
        while (port /= 10);
        *--start = ':';
        buf_append(&u->href, bytes_at(start, (size_t)(end - start)));
    }
    u->path_start = u->href.length;
}

int url_port(const url *u) {
    bool is_written = url_has_host(u) && u->path_start > u->host_end;
    return is_written ? url_parse_port(url_slice(u, u->host_end + 1, u->path_start)) : schemes[u->scheme].port;
}

static void copy_authority(url *u, const url *base) {
    size_t end = url_has_host(base) ? base->path_start : base->scheme_end;
    buf_append(&u->href, url_slice(base, base->scheme_end, end));
    u->username_end = base->username_end;
    u->host_start = base->host_start;
    u->host_end = base->host_end;
    u->path_start = end;
}

/* Path */

static bool is_drive_letter(bytes text) {
    return text.length == 2 && g_ascii_isalpha(text.data[0]) && (text.data[1] == ':' || text.data[1] == '|');
}

static bool starts_with_drive_letter(const url *u, bytes text) {
    return is_drive_letter(bytes_slice(text, 0, until_slash(u, text)));
}

static void drop_last_segment(url *u) {
    bytes path = url_slice(u, u->path_start, u->href.length);
    if (path.length == 0 || (u->scheme == URL_FILE && is_drive_letter(bytes_after(path, 1)))) return;
    u->href.length = (size_t)((uint8_t *)memrchr(path.data, '/', path.length) - u->href.data);
}

/* 1 for ".", 2 for "..", however they are spelled, and otherwise 0. */
static int count_dots(bytes segment) {
    int dots = 0;
    for (; segment.length; dots++) {
        size_t width = segment.data[0] == '.' ? 1 : 0;
        if (segment.data[0] == '%' && segment.length >= 3 && segment.data[1] == '2' && (segment.data[2] | 0x20) == 'e')
            width = 3;
        if (width == 0 || dots == 2) return 0;
        segment = bytes_after(segment, width);
    }
    return dots;
}

static void append_segments(url *u, bytes text) {
    for (;;) {
        bytes segment = bytes_slice(text, 0, until_slash(u, text));
        bool is_last = segment.length == text.length;
        int dots = count_dots(segment);
        if (dots == 2) drop_last_segment(u);
        bool is_first = u->href.length == u->path_start;
        if (dots == 0 || is_last) buf_append_byte(&u->href, '/');
        if (dots == 0) percent_encode(&u->href, segment, PERCENT_PATH);
        if (u->scheme == URL_FILE && is_first && is_drive_letter(segment)) u->href.data[u->href.length - 1] = ':';
        if (is_last) return;
        text = bytes_after(text, segment.length + 1);
    }
}

void url_append_path(url *u, bytes text) {
    if (text.length == 0 && !url_is_special(u) && url_has_host(u)) return;
    append_segments(u, bytes_after(text, text.length && url_is_slash(u, text.data[0])));
}

static void append_opaque_path(url *u, bytes text, bool is_followed) {
    /* A space at the end would be lost if what follows it were removed. */
    bool keeps_space = is_followed && bytes_ends_with(text, BYTES(" "));
    percent_encode(&u->href, bytes_slice(text, 0, text.length - keeps_space), PERCENT_CONTROLS);
    if (keeps_space) buf_append(&u->href, BYTES("%20"));
}

void url_append_query(url *u, bytes text) {
    /* Without a host, a path that starts with "//" is written after "/.", or it would read as one. */
    if (!url_has_host(u) && bytes_starts_with(url_slice(u, u->path_start, u->href.length), BYTES("//"))) {
        buf_reserve(&u->href, 2);
        uint8_t *path = u->href.data + u->path_start;
        memmove(path + 2, path, u->href.length - u->path_start);
        path[1] = '.';
        u->href.length += 2;
        u->path_start += 2;
    }
    u->query_start = u->href.length;
    if (!text.data) return;
    buf_append_byte(&u->href, '?');
    percent_encode(&u->href, text, url_is_special(u) ? PERCENT_SPECIAL_QUERY : PERCENT_QUERY);
}

void url_append_fragment(url *u, bytes text) {
    u->fragment_start = u->href.length;
    if (!text.data) return;
    buf_append_byte(&u->href, '#');
    percent_encode(&u->href, text, PERCENT_FRAGMENT);
}

/* What lies between the scheme and the query */

static bool parse_authority_and_path(url *u, bytes text) {
    bytes authority = bytes_slice(text, 0, until_slash(u, text));
    bytes path = bytes_after(text, authority.length), username = {0}, password = {0};
    const uint8_t *at_sign = memrchr(authority.data, '@', authority.length);
    if (at_sign) {
        username = bytes_slice(authority, 0, (size_t)(at_sign - authority.data));
        authority = bytes_after(authority, username.length + 1);
        password = cut_at(&username, ':');
    }
    bytes host = bytes_slice(authority, 0, url_host_length(authority));
    bool has_colon = host.length < authority.length;
    int port = url_parse_port(bytes_after(authority, host.length + has_colon));
    if (port == URL_BAD_PORT || (host.length == 0 && (at_sign || has_colon))) return false;
    url_append_credentials(u, username, password);
    if (!url_append_host(u, host)) return false;
    url_append_port(u, port);
    url_append_path(u, path);
    return true;
}

static bool parse_file_host_and_path(url *u, bytes text) {
    size_t host_length = starts_with_drive_letter(u, text) ? 0 : until_slash(u, text);
    url_append_credentials(u, (bytes){0}, (bytes){0});
    if (!url_append_host(u, bytes_slice(text, 0, host_length))) return false;
    url_append_path(u, bytes_after(text, host_length));
    return true;
}

static void resolve_path(url *u, bytes text, const url *base) {
    bytes base_path = url_slice(base, base->path_start, base->query_start);
    bool is_rooted = text.length && url_is_slash(u, text.data[0]);
    bool names_drive = u->scheme == URL_FILE && starts_with_drive_letter(u, bytes_after(text, is_rooted));
    copy_authority(u, base);
    if (!is_rooted && !names_drive) {
        buf_append(&u->href, base_path);
        if (text.length == 0) return;
        drop_last_segment(u);
    } else if (u->scheme == URL_FILE && !names_drive && starts_with_drive_letter(u, bytes_after(base_path, 1))) {
        buf_append(&u->href, bytes_slice(base_path, 0, sizeof "/C:" - 1));
    }
    url_append_path(u, text);
}

static bool parse_clean(url *u, bytes text, const url *base) {
    bytes fragment = cut_at(&text, '#'), query = cut_at(&text, '?');
    size_t scheme_length = url_scheme_length(text);
    if (scheme_length) {
        url_begin(u, bytes_slice(text, 0, scheme_length));
        text = bytes_after(text, scheme_length + 1);
        if (base && (!url_is_special(u) || u->scheme != base->scheme)) base = NULL;
    } else {
        if (!base || (url_has_opaque_path(base) && (text.length || query.data || !fragment.data))) return false;
        url_begin(u, url_slice(base, 0, base->scheme_end - 1));
    }

    size_t slashes = count_slashes(u, text);
    if (slashes < 2 && base) {
        resolve_path(u, text, base);
        if (text.length == 0 && !query.data && base->query_start < base->fragment_start)
            query = url_slice(base, base->query_start + 1, base->fragment_start);
    } else if (u->scheme == URL_FILE && slashes < 2) {
        url_append_credentials(u, (bytes){0}, (bytes){0});
        url_append_host(u, BYTES(""));
        url_append_path(u, text);
    } else if (u->scheme == URL_FILE) {
        if (!parse_file_host_and_path(u, bytes_after(text, 2))) return false;
    } else if (url_is_special(u) || slashes >= 2) {
        if (!parse_authority_and_path(u, bytes_after(text, url_is_special(u) ? slashes : 2))) return false;
    } else if (slashes) {
        url_append_path(u, text);
    } else {
        append_opaque_path(u, text, query.data || fragment.data);
    }
    url_append_query(u, query);
    url_append_fragment(u, fragment);
    return true;
}

bool url_parse(url *u, bytes input, const url *base) {
    while (input.length && input.data[0] <= ' ') input = bytes_after(input, 1);
    while (input.length && input.data[input.length - 1] <= ' ') input.length--;
    buf storage = {0};
    bool parsed = parse_clean(u, url_without_breaks(input, &storage), base);
    if (storage.data) buf_free(&storage);
    return parsed;
}
