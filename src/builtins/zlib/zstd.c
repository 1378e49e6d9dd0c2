#include <zstd.h>

#include "base/memory.h"
#include "builtins/zlib/backend.h"
#include "builtins/zlib/zstd-errors.h"

typedef struct {
    codec base;
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
    uint64_t pledged, consumed;
} zstd;

static codec *zstd_open(codec_kind kind) {
    zstd made = {.pledged = ZSTD_CONTENTSIZE_UNKNOWN};
    if (kind == CODEC_ZSTD_COMPRESS) made.compressor = ZSTD_createCCtx();
    else made.decompressor = ZSTD_createDCtx();
    return made.compressor || made.decompressor ? memcpy(memory_allocate(sizeof made), &made, sizeof made) : NULL;
}

static void zstd_close(codec *c) {
    zstd *z = (zstd *)c;
    ZSTD_freeCCtx(z->compressor);
    ZSTD_freeDCtx(z->decompressor);
    free(z);
}

static bool zstd_pledge_size(codec *c, uint64_t size) {
    zstd *z = (zstd *)c;
    z->pledged = size;
    return !z->compressor || !ZSTD_isError(ZSTD_CCtx_setPledgedSrcSize(z->compressor, size));
}

static void zstd_reset(codec *c) {
    zstd *z = (zstd *)c;
    if (z->compressor) ZSTD_CCtx_reset(z->compressor, ZSTD_reset_session_only);
    else ZSTD_DCtx_reset(z->decompressor, ZSTD_reset_session_only);
    z->consumed = 0;
    zstd_pledge_size(c, z->pledged);
}

static bool zstd_set(codec *c, int parameter, int value) {
    zstd *z = (zstd *)c;
    return !ZSTD_isError(z->compressor ? ZSTD_CCtx_setParameter(z->compressor, (ZSTD_cParameter)parameter, value)
                                       : ZSTD_DCtx_setParameter(z->decompressor, (ZSTD_dParameter)parameter, value));
}

static bool zstd_set_dictionary(codec *c, bytes dictionary) {
    zstd *z = (zstd *)c;
    return !ZSTD_isError(z->compressor ? ZSTD_CCtx_loadDictionary(z->compressor, dictionary.data, dictionary.length)
                                       : ZSTD_DCtx_loadDictionary(z->decompressor, dictionary.data, dictionary.length));
}

static void fail(codec *c, ZSTD_ErrorCode error) {
#define CODE_ENTRY(name) [ZSTD_error_##name] = "ZSTD_error_" #name,
    static const char *const codes[] = {ZSTD_EACH_ERROR(CODE_ENTRY)};
    const char *code = error < COUNT_OF(codes) && codes[error] ? codes[error] : codes[ZSTD_error_GENERIC];
    c->error = (codec_error){(int)error, code, ZSTD_getErrorString(error)};
}

static void zstd_step(codec *c, bytes *input, bytes *room, int flush) {
    zstd *z = (zstd *)c;
    ZSTD_inBuffer in = {input->data, input->length};
    ZSTD_outBuffer out = {room->data, room->length};
    size_t left;
    if (z->compressor) {
        do {
            left = ZSTD_compressStream2(z->compressor, &out, &in, (ZSTD_EndDirective)flush);
        } while (flush != ZSTD_e_continue && left > 0 && !ZSTD_isError(left) && out.pos < out.size);
    } else {
        /* The library takes repeated calls that bring nothing for an error. */
        left = ZSTD_decompressStream(z->decompressor, &out, &in);
        if (ZSTD_getErrorCode(left) == ZSTD_error_noForwardProgress_inputEmpty) left = 1;
    }
    codec_advance(input, in.pos);
    codec_advance(room, out.pos);
    z->consumed += in.pos;
    c->ended = left == 0 && (z->decompressor || flush == ZSTD_e_end);
    if (ZSTD_isError(left)) fail(c, ZSTD_getErrorCode(left));
    /* The library forgets a pledge when its first call is also its last. */
    else if (c->ended && z->compressor && z->pledged != ZSTD_CONTENTSIZE_UNKNOWN && z->pledged != z->consumed)
        fail(c, ZSTD_error_srcSize_wrong);
}

static bool zstd_start_member(codec *c, uint8_t first) {
    return ((zstd *)c)->compressor || first == (uint8_t)ZSTD_MAGICNUMBER ||
           (first & ZSTD_MAGIC_SKIPPABLE_MASK) == (uint8_t)ZSTD_MAGIC_SKIPPABLE_START;
}

const codec_backend zstd_backend = {
    ZSTD_e_end, zstd_open,           zstd_close,       zstd_reset,        zstd_set,
    zstd_step,  zstd_set_dictionary, zstd_pledge_size, zstd_start_member,
};
