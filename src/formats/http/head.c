/* The start line and the fields. Each step goes on from `scanned`, and returns false when it fails or needs more. */
#include "formats/http/private.h"

const char *const http_methods[] = {
    "ACL",      "BIND",     "CHECKOUT",      "CONNECT",    "COPY",       "DELETE", "GET",      "HEAD",        "LINK",
    "LOCK",     "M-SEARCH", "MERGE",         "MKACTIVITY", "MKCALENDAR", "MKCOL",  "MOVE",     "NOTIFY",      "OPTIONS",
    "PATCH",    "POST",     "PROPFIND",      "PROPPATCH",  "PURGE",      "PUT",    "QUERY",    "REBIND",      "REPORT",
    "SEARCH",   "SOURCE",   "SUBSCRIBE",     "TRACE",      "UNBIND",     "UNLINK", "UNLOCK",   "UNSUBSCRIBE", "ANNOUNCE",
    "DESCRIBE", "FLUSH",    "GET_PARAMETER", "PAUSE",      "PLAY",       "RECORD", "REDIRECT", "SETUP",       "SET_PARAMETER",
    "TEARDOWN", NULL,
};

enum { METHOD_CONNECT = 3, METHOD_GET = 6, METHOD_OPTIONS = 17, METHOD_POST = 19, METHOD_SOURCE = 28 };

static bool fail_at(http_parser *parser, size_t at, const char *error, const char *reason) {
    parser->scanned = (uint32_t)at;
    return http_fail(parser, error, reason);
}

static bool advance(http_parser *parser, size_t at, http_state state) {
    parser->scanned = parser->mark = (uint32_t)at;
    parser->state = state;
    return true;
}

/* Goes through a run that counts toward the limit. True if something follows it. */
static bool scan_run(http_parser *parser, bytes head, http_class class) {
    size_t end = http_skip(head, parser->scanned, class);
    parser->counted += (uint32_t)(end - parser->scanned);
    parser->scanned = (uint32_t)end;
    if (parser->counted >= parser->head_limit) return http_fail(parser, "HPE_HEADER_OVERFLOW", "Header overflow");
    return end < head.length;
}

static bool is_line_end(uint8_t byte) {
    return byte == '\r' || byte == '\n';
}

/* How a faulty line end is reported. */
typedef struct {
    const char *error, *reason;
} fault;

/* Steps past the line end at `at`, into `next`. */
static bool end_line(http_parser *parser, bytes head, size_t at, http_state next, fault no_cr, fault no_lf) {
    if (head.data[at] == '\n' && parser->lenient) return advance(parser, at + 1, next);
    if (head.data[at] != '\r') return fail_at(parser, at, no_cr.error, no_cr.reason);
    if (at + 1 == head.length) return false;
    return head.data[at + 1] == '\n' ? advance(parser, at + 2, next) : fail_at(parser, at + 1, no_lf.error, no_lf.reason);
}

/* How many of the first bytes of `text` are those of `word`. */
static size_t common_length(bytes text, const char *word) {
    size_t length = 0;
    while (length < text.length && word[length] && text.data[length] == (uint8_t)word[length]) length++;
    return length;
}

static bool take_method(http_parser *parser, size_t method, size_t length) {
    parser->method = (uint8_t)method;
    if (method == METHOD_CONNECT) parser->seen |= SEEN_CONNECT;
    return advance(parser, length + 1, STATE_BEFORE_TARGET);
}

static bool scan_method(http_parser *parser, bytes head) {
    if (bytes_starts_with(head, BYTES("GET "))) return take_method(parser, METHOD_GET, strlen("GET"));
    if (bytes_starts_with(head, BYTES("POST "))) return take_method(parser, METHOD_POST, strlen("POST"));
    size_t longest = common_length(head, "PRI ");
    if (longest == strlen("PRI ")) return fail_at(parser, longest, "HPE_PAUSED_H2_UPGRADE", "Pause on PRI/Upgrade");
    bool whole = false;
    for (size_t method = 0; http_methods[method]; method++) {
        size_t length = common_length(head, http_methods[method]);
        if (length == head.length) return false;
        if (!http_methods[method][length] && head.data[length] == ' ') return take_method(parser, method, length);
        if (length <= longest) continue;
        longest = length;
        whole = !http_methods[method][length];
    }
    if (longest == head.length) return false;
    return fail_at(parser, longest, "HPE_INVALID_METHOD", whole ? "Expected space after method" : "Invalid method encountered");
}

static bool scan_before_target(http_parser *parser, bytes head) {
    while (parser->scanned < head.length && head.data[parser->scanned] == ' ') parser->scanned++;
    parser->text_start = parser->scanned;
    return parser->scanned < head.length && advance(parser, parser->scanned, STATE_TARGET);
}

static bool is_letter(uint8_t byte) {
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

/* A path, an asterisk, an absolute URL, or for CONNECT an authority. */
static bool is_target(const http_parser *parser, bytes target) {
    if (target.length == 0) return false;
    size_t at = 0;
    if (!(parser->seen & SEEN_CONNECT)) {
        if (target.data[0] == '/' || target.data[0] == '*') return true;
        while (at < target.length && is_letter(target.data[at])) at++;
        if (at == 0 || !bytes_starts_with(bytes_slice(target, at, target.length), BYTES("://"))) return false;
        at += strlen("://");
    }
    at = http_skip(target, at, HTTP_AUTHORITY);
    return at == target.length || target.data[at] == '/' || target.data[at] == '?';
}

static bool scan_target(http_parser *parser, bytes head) {
    static const fault unended = {"HPE_STRICT", "Expected LF after CR"};
    if (!scan_run(parser, head, HTTP_TARGET)) return false;
    size_t at = parser->scanned;
    parser->text_length = (uint32_t)at - parser->text_start;
    if (head.data[at] != ' ' && !is_line_end(head.data[at]))
        return fail_at(parser, at, "HPE_INVALID_URL", "Invalid char in url path");
    if (!is_target(parser, bytes_slice(head, parser->text_start, at)))
        return fail_at(parser, at, "HPE_INVALID_URL", "Invalid characters in url");
    if (head.data[at] == ' ') return advance(parser, at + 1, STATE_REQUEST_VERSION);
    /* HTTP/0.9 names no version. */
    parser->major = 0;
    parser->minor = 9;
    return end_line(parser, head, at, STATE_FIELD_START, unended, unended);
}

static bool is_digit(uint8_t byte) {
    return byte >= '0' && byte <= '9';
}

typedef enum { PROTOCOL_HTTP, PROTOCOL_RTSP, PROTOCOL_ICE } protocol;

static bool check_method(http_parser *parser, size_t at, protocol named) {
    size_t method = parser->method;
    bool is_shared = method == METHOD_GET || method == METHOD_POST || method == METHOD_OPTIONS;
    const char *reason = NULL;
    if (named == PROTOCOL_HTTP && method >= HTTP_METHOD_COUNT) reason = "Invalid method for HTTP/x.x request";
    if (named == PROTOCOL_RTSP && method < HTTP_METHOD_COUNT && !is_shared) reason = "Invalid method for RTSP/x.x request";
    if (named == PROTOCOL_ICE && method != METHOD_SOURCE) reason = "Expected SOURCE method for ICE/x.x request";
    return !reason || fail_at(parser, at, "HPE_INVALID_CONSTANT", reason);
}

/* Reads "HTTP/1.1" and steps `*at` past it. True if something follows it. */
static bool read_version(http_parser *parser, bytes head, size_t *at) {
    static const char *const names[] = {[PROTOCOL_HTTP] = "HTTP/", [PROTOCOL_RTSP] = "RTSP/", [PROTOCOL_ICE] = "ICE/"};
    bytes text = bytes_slice(head, *at, head.length);
    if (text.length == 0) return false;
    protocol named = text.data[0] == 'R' ? PROTOCOL_RTSP : text.data[0] == 'I' ? PROTOCOL_ICE : PROTOCOL_HTTP;
    size_t length = common_length(text, names[named]);
    if (length == text.length) return false;
    if (names[named][length]) return fail_at(parser, *at + length, "HPE_INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/");
    if (parser->direction == HTTP_REQUESTS && !check_method(parser, *at + length, named)) return false;

    static const char *const reasons[] = {"Invalid major version", "Expected dot", "Invalid minor version"};
    const uint8_t *number = text.data + length;
    *at += length;
    for (size_t i = 0; i < COUNT_OF(reasons); i++, ++*at) {
        if (*at == head.length) return false;
        if (i == 1 ? number[i] != '.' : !is_digit(number[i])) return fail_at(parser, *at, "HPE_INVALID_VERSION", reasons[i]);
    }
    parser->major = number[0] - '0';
    parser->minor = number[2] - '0';
    int version = parser->major * 10 + parser->minor;
    if (version != 9 && version != 10 && version != 11 && version != 20)
        return fail_at(parser, *at, "HPE_INVALID_VERSION", "Invalid HTTP version");
    return *at < head.length;
}

static bool scan_request_version(http_parser *parser, bytes head) {
    static const fault no_cr = {"HPE_INVALID_VERSION", "Expected CRLF after version"};
    static const fault no_lf = {"HPE_STRICT", "Expected CRLF after version"};
    while (parser->scanned < head.length && head.data[parser->scanned] == ' ') parser->scanned++;
    size_t at = parser->scanned;
    return read_version(parser, head, &at) && end_line(parser, head, at, STATE_FIELD_START, no_cr, no_lf);
}

static bool scan_status(http_parser *parser, bytes head) {
    enum { DIGITS = 3 };
    size_t at = 0;
    if (!read_version(parser, head, &at)) return false;
    if (head.data[at] != ' ') return fail_at(parser, at, "HPE_INVALID_VERSION", "Expected space after version");
    parser->status = 0;
    for (size_t end = ++at + DIGITS; at < end; at++) {
        if (at == head.length) return false;
        if (!is_digit(head.data[at])) return fail_at(parser, at, "HPE_INVALID_STATUS", "Invalid status code");
        parser->status = (uint16_t)(parser->status * 10 + head.data[at] - '0');
    }
    if (at == head.length) return false;
    if (head.data[at] == ' ') at++;
    else if (!is_line_end(head.data[at])) return fail_at(parser, at, "HPE_INVALID_STATUS", "Invalid response status");
    parser->text_start = (uint32_t)at;
    return advance(parser, at, STATE_REASON);
}

static bool scan_reason(http_parser *parser, bytes head) {
    static const fault no_cr = {"HPE_CR_EXPECTED", "Missing expected CR after response line"};
    static const fault no_lf = {"HPE_STRICT", "Expected LF after CR"};
    if (!scan_run(parser, head, HTTP_LAX_VALUE)) return false;
    parser->text_length = parser->scanned - parser->text_start;
    return end_line(parser, head, parser->scanned, STATE_FIELD_START, no_cr, no_lf);
}

static bool scan_field_start(http_parser *parser, bytes head) {
    static const fault no_cr = {"HPE_INVALID_HEADER_TOKEN", "Invalid header field char"};
    static const fault no_lf = {"HPE_STRICT", "Expected LF after headers"};
    size_t at = parser->scanned;
    if (at == head.length) return false;
    bool is_first = parser->field_count == 0;
    if (is_first) parser->fields_start = (uint32_t)at;
    if (is_line_end(head.data[at])) return end_line(parser, head, at, STATE_HEAD_DONE, no_cr, no_lf);
    if (++parser->field_count > parser->most_fields && parser->most_fields)
        return http_fail(parser, "HPE_HEADER_OVERFLOW", "Header overflow");
    if (!http_is(head.data[at], HTTP_SPACE)) return advance(parser, at, STATE_FIELD_NAME);
    if (is_first) return fail_at(parser, at, "HPE_UNEXPECTED_SPACE", "Unexpected space after start line");
    return fail_at(parser, at, "HPE_INVALID_HEADER_TOKEN", "Unexpected whitespace after header value");
}

static bool scan_field_name(http_parser *parser, bytes head) {
    if (!scan_run(parser, head, HTTP_TOKEN)) return false;
    parser->name_length = parser->scanned - parser->mark;
    if (parser->name_length == 0 || head.data[parser->scanned] != ':')
        return http_fail(parser, "HPE_INVALID_HEADER_TOKEN", "Invalid header token");
    /* The usual space after the colon does not count toward the limit. */
    if (parser->scanned + 1 == head.length) return false;
    parser->scanned += head.data[parser->scanned + 1] == ' ' ? 2 : 1;
    parser->state = STATE_FIELD_VALUE;
    return true;
}

static bool scan_field_value(http_parser *parser, bytes head) {
    static const fault no_cr = {"HPE_CR_EXPECTED", "Missing expected CR after header value"};
    static const fault no_lf = {"HPE_LF_EXPECTED", "Missing expected LF after header value"};
    if (!scan_run(parser, head, parser->lenient ? HTTP_LAX_VALUE : HTTP_VALUE)) return false;
    size_t start = parser->mark, colon = start + parser->name_length, end = parser->scanned;
    if (!is_line_end(head.data[end])) return http_fail(parser, "HPE_INVALID_HEADER_TOKEN", "Invalid header value char");
    return end_line(parser, head, end, STATE_FIELD_START, no_cr, no_lf) &&
           http_note_field(parser, (http_field){bytes_slice(head, start, colon), bytes_slice(head, colon + 1, end)});
}

static bool step(http_parser *parser, bytes head) {
    switch (parser->state) {
    case STATE_METHOD: return scan_method(parser, head);
    case STATE_BEFORE_TARGET: return scan_before_target(parser, head);
    case STATE_TARGET: return scan_target(parser, head);
    case STATE_REQUEST_VERSION: return scan_request_version(parser, head);
    case STATE_STATUS: return scan_status(parser, head);
    case STATE_REASON: return scan_reason(parser, head);
    case STATE_FIELD_START: return scan_field_start(parser, head);
    case STATE_FIELD_NAME: return scan_field_name(parser, head);
    case STATE_FIELD_VALUE: return scan_field_value(parser, head);
    default: return false;
    }
}

void http_scan_head(http_parser *parser, bytes head) {
    while (step(parser, head)) continue;
}
