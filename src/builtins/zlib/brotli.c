#include <brotli/decode.h>
#include <brotli/encode.h>

#include "base/library.h"
#include "base/memory.h"
#include "builtins/zlib/backend.h"

enum { PARAMETER_COUNT = BROTLI_PARAM_NDIRECT + 1 };

typedef struct {
    codec base;
    BrotliEncoderState *encoder;
    BrotliDecoderState *decoder;
    /* The library cannot reset a state, so a new one is given the parameters again. */
    bool is_set[PARAMETER_COUNT];
    int values[PARAMETER_COUNT];
} brotli;

static void create_state(brotli *b, codec_kind kind) {
    if (kind == CODEC_BROTLI_ENCODE) b->encoder = BrotliEncoderCreateInstance(NULL, NULL, NULL);
    else b->decoder = BrotliDecoderCreateInstance(NULL, NULL, NULL);
    CHECK(b->encoder || b->decoder);
}

static void destroy_state(brotli *b) {
    if (b->encoder) BrotliEncoderDestroyInstance(b->encoder);
    else BrotliDecoderDestroyInstance(b->decoder);
}

static codec *brotli_open(codec_kind kind) {
    if (library_load(kind == CODEC_BROTLI_ENCODE ? &library_brotlienc : &library_brotlidec)) return NULL;
    brotli *b = MEMORY_NEW(brotli);
    create_state(b, kind);
    return &b->base;
}

static void brotli_close(codec *c) {
    destroy_state((brotli *)c);
    free(c);
}

static bool brotli_set(codec *c, int parameter, int value) {
    brotli *b = (brotli *)c;
    if (parameter < 0 || parameter >= PARAMETER_COUNT) return false;
    b->values[parameter] = value;
    return b->is_set[parameter] =
               b->encoder ? BrotliEncoderSetParameter(b->encoder, (BrotliEncoderParameter)parameter, (uint32_t)value)
                          : BrotliDecoderSetParameter(b->decoder, (BrotliDecoderParameter)parameter, (uint32_t)value);
}

static void brotli_reset(codec *c) {
    brotli *b = (brotli *)c;
    destroy_state(b);
    create_state(b, c->kind);
    for (int i = 0; i < PARAMETER_COUNT; i++)
        if (b->is_set[i]) brotli_set(c, i, b->values[i]);
}

static const char *code_of(BrotliDecoderErrorCode error) {
#define CODE_CASE(prefix, name, number) \
    case number: return "ERR_" #prefix #name;
    switch ((int)error) { BROTLI_DECODER_ERROR_CODES_LIST(CODE_CASE, ) }
    return "ERR__ERROR_UNREACHABLE";
}

static void brotli_step(codec *c, bytes *input, bytes *room, int flush) {
    brotli *b = (brotli *)c;
    const uint8_t *in = input->data;
    if (b->encoder) {
        if (!BrotliEncoderCompressStream(b->encoder, (BrotliEncoderOperation)flush, &input->length, &in, &room->length,
                                         &room->data, NULL))
            c->error = (codec_error){-1, "ERR_BROTLI_COMPRESSION_FAILED", "Compression failed"};
        c->ended = BrotliEncoderIsFinished(b->encoder);
    } else {
        BrotliDecoderResult result =
            BrotliDecoderDecompressStream(b->decoder, &input->length, &in, &room->length, &room->data, NULL);
        BrotliDecoderErrorCode error = BrotliDecoderGetErrorCode(b->decoder);
        if (result == BROTLI_DECODER_RESULT_ERROR) c->error = (codec_error){error, code_of(error), "Decompression failed"};
        c->ended = result == BROTLI_DECODER_RESULT_SUCCESS;
    }
    input->data = (uint8_t *)in;
}

const codec_backend brotli_backend = {
    BROTLI_OPERATION_FINISH, brotli_open, brotli_close, brotli_reset, brotli_set, brotli_step};
