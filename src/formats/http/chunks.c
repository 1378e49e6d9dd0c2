/* The lines around the data of a chunked body. Extensions are checked and dropped. */
#include "formats/http/private.h"

enum { MOST_EXTENSION_BYTES = 16 * 1024 };

static bool enter(http_parser *parser, http_state state) {
    parser->state = state;
    return true;
}

static bool refuse(http_parser *parser, const char *reason) {
    return http_fail(parser, "HPE_STRICT", reason);
}

static bool start_data(http_parser *parser) {
    return enter(parser, parser->remaining ? STATE_CHUNK_DATA : STATE_LAST_CHUNK);
}

/* What may follow the size or an extension. `error` and `reason` are for anything else. */
static bool end_item(http_parser *parser, uint8_t byte, const char *error, const char *reason) {
    if (byte == ';') return enter(parser, STATE_EXTENSION_START);
    if (byte == '\r') return enter(parser, STATE_CHUNK_SIZE_LF);
    if (byte != '\n') return http_fail(parser, error, reason);
    return parser->lenient ? start_data(parser) : http_fail(parser, "HPE_CR_EXPECTED", "Missing expected CR after chunk size");
}

static int hex_value(uint8_t byte) {
    if (byte >= '0' && byte <= '9') return byte - '0';
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'f' ? (byte | 0x20) - 'a' + 10 : -1;
}

static bool scan_size(http_parser *parser, uint8_t byte) {
    static const char error[] = "HPE_INVALID_CHUNK_SIZE", reason[] = "Invalid character in chunk size";
    int digit = hex_value(byte);
    if (parser->state == STATE_CHUNK_START) {
        if (digit < 0) return http_fail(parser, error, reason);
        parser->remaining = parser->counted = 0;
    }
    if (digit < 0) return end_item(parser, byte, error, reason);
    if (parser->remaining > UINT64_MAX >> 4) return http_fail(parser, error, "Chunk size overflow");
    parser->remaining = parser->remaining << 4 | (unsigned)digit;
    return enter(parser, STATE_CHUNK_SIZE);
}

static bool scan_extension(http_parser *parser, uint8_t byte) {
    if (++parser->counted > MOST_EXTENSION_BYTES + strlen("=\r"))
        return http_fail(parser, "HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow");
    bool is_token = http_is(byte, HTTP_TOKEN);
    switch (parser->state) {
    case STATE_EXTENSION_START:
        return is_token ? enter(parser, STATE_EXTENSION_NAME) : refuse(parser, "Invalid character in chunk extensions");
    case STATE_EXTENSION_NAME:
        if (byte == '=') return enter(parser, STATE_EXTENSION_VALUE);
        return is_token || end_item(parser, byte, "HPE_STRICT", "Invalid character in chunk extensions name");
    case STATE_EXTENSION_VALUE:
        if (byte == '"') return enter(parser, STATE_EXTENSION_QUOTED);
        return is_token || end_item(parser, byte, "HPE_STRICT", "Invalid character in chunk extensions value");
    case STATE_EXTENSION_END: return end_item(parser, byte, "HPE_STRICT", "Invalid character in chunk extensions quote value");
    default:
        if (!http_is(byte, HTTP_VALUE)) return refuse(parser, "Invalid character in chunk extensions quoted value");
        if (parser->state == STATE_EXTENSION_ESCAPED) return enter(parser, STATE_EXTENSION_QUOTED);
        if (byte == '\\') return enter(parser, STATE_EXTENSION_ESCAPED);
        return byte != '"' || enter(parser, STATE_EXTENSION_END);
    }
}

bool http_scan_chunk_frame(http_parser *parser, uint8_t byte) {
    switch (parser->state) {
    case STATE_CHUNK_START:
    case STATE_CHUNK_SIZE: return scan_size(parser, byte);
    case STATE_CHUNK_SIZE_LF: return byte == '\n' ? start_data(parser) : refuse(parser, "Expected LF after chunk size");
    case STATE_CHUNK_DATA_CR:
        if (byte == '\n' && parser->lenient) return enter(parser, STATE_CHUNK_START);
        return byte == '\r' ? enter(parser, STATE_CHUNK_DATA_LF) : refuse(parser, "Expected LF after chunk data");
    case STATE_CHUNK_DATA_LF:
        return byte == '\n' ? enter(parser, STATE_CHUNK_START) : refuse(parser, "Expected LF after chunk data");
    default: return scan_extension(parser, byte);
    }
}
