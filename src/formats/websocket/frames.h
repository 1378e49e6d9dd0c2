/*
 * WebSocket frames (RFC 6455), as a client reads and writes them. The parser is pulled: each call takes bytes from the front of
 * the input and gives one whole message or control frame. Input may be split anywhere.
 */
#pragma once

#include "base/bytes.h"

/* Those that are frames have their opcodes. */
typedef enum {
    WS_NEED_MORE = 0,
    WS_TEXT = 1,
    WS_BINARY = 2,
    WS_CLOSE = 8,
    WS_PING = 9,
    WS_PONG = 10,
    WS_FAILED = 16, /* see `error_code` and `error`; every later call fails too */
} ws_event;

enum { WS_PROTOCOL_ERROR = 1002, WS_NO_CODE = 1005, WS_BAD_DATA = 1007, WS_TOO_BIG = 1009 };
enum { WS_LONGEST_HEADER = 10, WS_LONGEST_CONTROL = 125, WS_MASK_SIZE = 4 };

/* Start with zeroes, and set the first two fields. */
typedef struct {
    size_t message_limit;
    bool allows_compression;

    bool is_compressed; /* the message just given; its text is then unchecked */
    int close_code;     /* after WS_CLOSE, whose payload is the reason alone */
    int error_code;
    const char *error;

    /* Private. */
    uint8_t header[WS_LONGEST_HEADER], control[WS_LONGEST_CONTROL];
    uint8_t header_length, control_length, message_opcode;
    bool in_payload;
    uint64_t remaining;
    buf message;
} ws_parser;

/* `payload` is borrowed from the input or the parser, until the next call. */
ws_event ws_parse(ws_parser *parser, bytes *input, bytes *payload);

static inline void ws_parser_free(ws_parser *parser) {
    buf_free(&parser->message);
}

/* Appends one final, masked frame. False if memory is refused. */
bool ws_append_frame(buf *out, ws_event opcode, bytes payload, const uint8_t mask[WS_MASK_SIZE]);
