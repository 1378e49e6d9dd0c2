/* Writes HTTP/1.1 heads: adds the fields that a program left out, and decides how the body is framed. */
#pragma once

#include <time.h>

#include "formats/http/grammar.h"

/* What the sender wants of a head. */
enum {
    HEAD_ADD_DATE = 1 << 0,
    HEAD_KEEP_ALIVE = 1 << 1,
    HEAD_LAST_ALLOWED = 1 << 2, /* says "close", and yet leaves closing to the peer */
    HEAD_NO_BODY = 1 << 3,
    HEAD_MAY_FRAME = 1 << 4, /* without it, a body of no stated length ends with the connection */
    HEAD_POOLED = 1 << 5,    /* a request whose connection can be kept even so */
    HEAD_OMIT_CONNECTION = 1 << 6,
    HEAD_OMIT_LENGTH = 1 << 7,
    HEAD_OMIT_CHUNKED = 1 << 8,
    HEAD_LENGTH_KNOWN = 1 << 9,
};

/* What came of it. */
enum {
    WROTE_CHUNKED = 1 << 0,
    WROTE_LAST = 1 << 1, /* the connection ends after this message */
    WROTE_KEEP_ALIVE = 1 << 2,
    WROTE_STRAY_TRAILER = 1 << 3, /* it announces trailers, but has no chunks for them to follow */
};

enum { HTTP_DATE_LENGTH = 29 };

/* The text of the last second asked for. All zeroes is an empty one. */
typedef struct {
    time_t time;
    char text[HTTP_DATE_LENGTH + 1];
} http_date;

void http_date_update(http_date *date, time_t now);

/* Its text has been checked already. */
typedef struct {
    unsigned wishes;
    unsigned status;            /* 0 for a request */
    bytes line, fields;         /* the reason, or "GET /path"; and lines that end with CRLF */
    uint64_t length;            /* with HEAD_LENGTH_KNOWN */
    const http_date *date;      /* with HEAD_ADD_DATE */
    int64_t keep_alive_seconds; /* announced, unless negative */
    uint32_t most_requests;     /* announced with them, unless 0 */
} http_head;

/* Appends the head, and returns the WROTE_ flags. */
unsigned http_write_head(buf *out, const http_head *head);

/* Appends the line that starts a chunk. */
void http_write_chunk_size(buf *out, uint64_t size);
