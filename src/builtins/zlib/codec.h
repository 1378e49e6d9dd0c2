/* Compression in every format, bytes in and bytes out. It knows no JS. One thread at a time may use a codec. */
#pragma once

#include "base/bytes.h"

/* Numbered as in zlib.constants. CODEC_UNZIP reads gzip or deflate, whichever it finds. */
typedef enum {
    CODEC_DEFLATE = 1,
    CODEC_INFLATE,
    CODEC_GZIP,
    CODEC_GUNZIP,
    CODEC_DEFLATE_RAW,
    CODEC_INFLATE_RAW,
    CODEC_UNZIP,
    CODEC_BROTLI_DECODE,
    CODEC_BROTLI_ENCODE,
    CODEC_ZSTD_COMPRESS,
    CODEC_ZSTD_DECOMPRESS,
} codec_kind;

typedef struct codec codec;

/* Each format's own flush modes may be used too. CODEC_FINISH says that no input follows: a decoder then fails if cut short. */
enum { CODEC_CONTINUE = 0, CODEC_FINISH = -1 };

typedef enum {
    CODEC_NEEDS_INPUT,
    CODEC_OUTPUT_FULL, /* call again, with the input that is left */
    CODEC_ENDED,       /* input that is left follows the end of the data; a later call may bring another member */
    CODEC_FAILED,
} codec_status;

/* As Node words it. The texts are static. */
typedef struct {
    int number;
    const char *code, *message;
} codec_error;

/* NULL if its library or memory cannot be had. */
codec *codec_open(codec_kind kind);
void codec_close(codec *c);

/* Takes what it reads off the front of `input`, and appends up to `limit` bytes to `out`. */
codec_status codec_run(codec *c, bytes *input, int flush, buf *out, size_t limit);

/* After CODEC_FAILED. */
codec_error codec_failure(const codec *c);

/* Settings come before the first run, but for level and strategy. Each gives false for what the format refuses. */

/* The parameters of the deflate family. Brotli and zstd number their own. */
enum { CODEC_WINDOW_BITS, CODEC_LEVEL, CODEC_MEMORY_LEVEL, CODEC_STRATEGY };
bool codec_set(codec *c, int parameter, int value);
bool codec_set_dictionary(codec *c, bytes dictionary);
bool codec_pledge_size(codec *c, uint64_t size);

/* Starts on new data, with the same settings. */
void codec_reset(codec *c);
