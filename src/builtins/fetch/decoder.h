/* Undoes a response's Content-Encoding, which may be several codings in a row. All zeroes is a decoder with none. */
#pragma once

#include "builtins/zlib/codec.h"

enum { DECODER_MOST_CODINGS = 5 };

typedef struct {
    codec_kind kind;
    codec *codec; /* opened when its first byte comes */
    buf input;
    bool input_ended;
    size_t fruitless; /* input since it last gave output */
} decoder_stage;

/* Stages are in the order that the server applied them, so received bytes go to the last. */
typedef struct {
    decoder_stage stages[DECODER_MOST_CODINGS];
    size_t count;
    bool has_unknown_coding; /* the body is then passed on as it is */
    codec_error error;       /* after CODEC_FAILED */
} content_decoder;

/* Takes one Content-Encoding field. False if that makes too many codings. */
bool decoder_add_codings(content_decoder *decoder, bytes field);

/* Where received bytes go, if `count` is above 0. */
static inline buf *decoder_input(content_decoder *decoder) {
    return &decoder->stages[decoder->count - 1].input;
}

/* Appends up to `limit` bytes. CODEC_ENDED comes only after `input_ended`, and only if every coding was whole. */
codec_status decoder_run(content_decoder *decoder, bool input_ended, buf *out, size_t limit);

void decoder_free(content_decoder *decoder);
