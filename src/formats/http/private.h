/* What the parts of the parser share. */
#pragma once

#include "formats/http/parser.h"

typedef enum {
    STATE_IDLE,
    STATE_CLOSED,
    STATE_FAILED,

    /* head.c; the field states serve trailers too */
    STATE_METHOD,
    STATE_BEFORE_TARGET,
    STATE_TARGET,
    STATE_REQUEST_VERSION,
    STATE_STATUS,
    STATE_REASON,
    STATE_FIELD_START,
    STATE_FIELD_NAME,
    STATE_FIELD_VALUE,
    STATE_HEAD_DONE,

    STATE_COUNTED_BODY,
    STATE_ENDLESS_BODY,
    STATE_CHUNK_DATA,

    /* chunks.c */
    STATE_CHUNK_START,
    STATE_CHUNK_SIZE,
    STATE_EXTENSION_START,
    STATE_EXTENSION_NAME,
    STATE_EXTENSION_VALUE,
    STATE_EXTENSION_QUOTED,
    STATE_EXTENSION_ESCAPED,
    STATE_EXTENSION_END,
    STATE_CHUNK_SIZE_LF,
    STATE_CHUNK_DATA_CR,
    STATE_CHUNK_DATA_LF,
    STATE_LAST_CHUNK,
} http_state;

/* What the fields so far have said, besides the public flags. */
enum {
    SEEN_CLOSE = 1 << 0,
    SEEN_KEEP_ALIVE = 1 << 1,
    SEEN_CONNECTION_UPGRADE = 1 << 2,
    SEEN_UPGRADE = 1 << 3,
    SEEN_TRANSFER_ENCODING = 1 << 4,
    SEEN_CONNECT = 1 << 5,
    SEEN_LAST_CHUNK = 1 << 6, /* the fields are trailers */
};

/* Returns false. */
static inline bool http_fail(http_parser *parser, const char *error, const char *reason) {
    parser->state = STATE_FAILED;
    parser->error = error;
    parser->reason = reason;
    return false;
}

/* Goes on through `head`, all that has come of a head or of trailers, until it ends or STATE_HEAD_DONE or a failure. */
void http_scan_head(http_parser *parser, bytes head);

/* Notes what a field says of framing and of the connection. */
bool http_note_field(http_parser *parser, http_field field);

/* Takes one byte of what lies between the data of two chunks. */
bool http_scan_chunk_frame(http_parser *parser, uint8_t byte);
