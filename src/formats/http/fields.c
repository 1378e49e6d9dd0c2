/* The fields that the parser itself must understand. Framing that two readers could take differently is refused. */
#include "formats/http/private.h"

static bool note_length(http_parser *parser, bytes value) {
    static const char invalid[] = "HPE_INVALID_CONTENT_LENGTH";
    if (parser->seen & SEEN_TRANSFER_ENCODING && !parser->lenient)
        return http_fail(parser, invalid, "Content-Length can't be present with Transfer-Encoding");
    if (value.length == 0) return http_fail(parser, invalid, "Empty Content-Length");
    if (parser->flags & HTTP_HAS_LENGTH) return http_fail(parser, "HPE_UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length");
    uint64_t length = 0;
    for (size_t i = 0; i < value.length; i++) {
        unsigned digit = value.data[i] - (unsigned)'0';
        if (digit > 9) return http_fail(parser, invalid, "Invalid character in Content-Length");
        if (length > (UINT64_MAX - digit) / 10) return http_fail(parser, invalid, "Content-Length overflow");
        length = length * 10 + digit;
    }
    parser->flags |= HTTP_HAS_LENGTH;
    parser->remaining = length;
    return true;
}

static bool note_codings(http_parser *parser, bytes value) {
    static const char invalid[] = "HPE_INVALID_TRANSFER_ENCODING";
    if (parser->flags & HTTP_HAS_LENGTH && !parser->lenient)
        return http_fail(parser, invalid, "Transfer-Encoding can't be present with Content-Length");
    parser->seen |= SEEN_TRANSFER_ENCODING;
    bool ends_in_comma = bytes_ends_with(value, BYTES(","));
    for (bytes coding; http_next_item(&value, &coding);) {
        if (parser->flags & HTTP_CHUNKED && parser->direction == HTTP_REQUESTS)
            return http_fail(parser, invalid, "Invalid `Transfer-Encoding` header value");
        parser->flags &= ~(unsigned)HTTP_CHUNKED;
        if (http_name_is(coding, BYTES("chunked")) && !ends_in_comma) parser->flags |= HTTP_CHUNKED;
    }
    return true;
}

static void note_connection(http_parser *parser, bytes value) {
    for (bytes option; http_next_item(&value, &option);) {
        if (http_name_is(option, BYTES("keep-alive"))) parser->seen |= SEEN_KEEP_ALIVE;
        else if (http_name_is(option, BYTES("close"))) parser->seen |= SEEN_CLOSE;
        else if (http_name_is(option, BYTES("upgrade"))) parser->seen |= SEEN_CONNECTION_UPGRADE;
    }
}

bool http_note_field(http_parser *parser, http_field field) {
    bytes name = field.name;
    if (http_name_is(name, BYTES("content-length"))) return note_length(parser, http_trim(field.value));
    if (http_name_is(name, BYTES("transfer-encoding"))) {
        if (!(parser->seen & SEEN_LAST_CHUNK)) return note_codings(parser, http_trim(field.value));
        return http_fail(parser, "HPE_INVALID_TRANSFER_ENCODING", "Transfer-Encoding can't be a trailer");
    }
    if (parser->seen & SEEN_LAST_CHUNK) return true;
    if (http_name_is(name, BYTES("host"))) parser->flags |= HTTP_HAS_HOST;
    else if (http_name_is(name, BYTES("connection")) || http_name_is(name, BYTES("proxy-connection")))
        note_connection(parser, field.value);
    else if (http_name_is(name, BYTES("expect"))) parser->flags |= HTTP_HAS_EXPECT;
    else if (http_name_is(name, BYTES("upgrade")) && http_trim(field.value).length) parser->seen |= SEEN_UPGRADE;
    return true;
}
