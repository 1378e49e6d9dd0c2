#include "base/vector.h"

#ifndef __x86_64__

#define TAKES_NOTHING(name, ...) \
    vector_progress name(__VA_ARGS__) { \
        return (vector_progress){0}; \
    }

#pragma GCC diagnostic ignored "-Wunused-parameter"
TAKES_NOTHING(vector_base64_encode, bytes data, bool url_safe, uint8_t *out)
TAKES_NOTHING(vector_base64_decode, bytes text, bytes out)
TAKES_NOTHING(vector_utf8_decode, bytes text, uint16_t *out)
TAKES_NOTHING(vector_utf8_encode, const uint16_t *units, size_t length, bytes out)

#else

#include <immintrin.h>
#include <pthread.h>

#define AVX2 __attribute__((target("avx2,popcnt")))
#define IN_BOTH_HALVES(...) _mm256_broadcastsi128_si256(_mm_setr_epi8(__VA_ARGS__))

/* With these types C's operators work on each lane, and a comparison gives a lane of all ones or all zeroes. */
typedef int8_t i8x32 __attribute__((vector_size(32)));
typedef uint8_t u8x32 __attribute__((vector_size(32)));
typedef int16_t i16x16 __attribute__((vector_size(32)));
typedef int32_t i32x8 __attribute__((vector_size(32)));

#define CHOOSE(type, mask, yes, no) ((type)_mm256_blendv_epi8((__m256i)(no), (__m256i)(yes), (__m256i)(mask)))

AVX2 static inline __m128i load16(const void *at) {
    return _mm_loadu_si128(at);
}

AVX2 static inline bool any_lane(__m256i mask) {
    return !_mm256_testz_si256(mask, mask);
}

static vector_progress nothing(void) {
    return (vector_progress){0};
}

/* Base64, after Muła and Lemire, "Faster Base64 Encoding and Decoding Using AVX2 Instructions" (2018). */

AVX2 static vector_progress encode_base64(bytes data, bool url_safe, uint8_t *out) {
    const __m256i spread = IN_BOTH_HALVES(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10);
    const char number = '0' - 52, first_sign = url_safe ? '-' - 62 : '+' - 62, second_sign = url_safe ? '_' - 63 : '/' - 63;
    const __m256i offsets = IN_BOTH_HALVES('A', 'a' - 26, number, number, number, number, number, number, number, number,
                                           number, number, first_sign, second_sign, 0, 0);
    vector_progress done = {0};
    for (; data.length - done.read >= 28; done.read += 24, done.written += 32) {
        const uint8_t *in = data.data + done.read;
        __m256i groups = _mm256_shuffle_epi8(_mm256_set_m128i(load16(in + 12), load16(in)), spread);
        __m256i values = _mm256_mulhi_epu16(groups & _mm256_set1_epi32(0x0FC0FC00), _mm256_set1_epi32(0x04000040)) |
                         _mm256_mullo_epi16(groups & _mm256_set1_epi32(0x003F03F0), _mm256_set1_epi32(0x01000010));
        i8x32 range = (i8x32)_mm256_subs_epu8(values, _mm256_set1_epi8(51)) - ((i8x32)values > 25);
        _mm256_storeu_si256((void *)(out + done.written),
                            _mm256_add_epi8(values, _mm256_shuffle_epi8(offsets, (__m256i)range)));
    }
    return done;
}

AVX2 static vector_progress decode_base64(bytes text, bytes out) {
    const __m256i gather = IN_BOTH_HALVES(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1);
    vector_progress done = {0};
    for (; text.length - done.read >= 32 && out.length - done.written >= 24; done.read += 32, done.written += 24) {
        u8x32 c = (u8x32)_mm256_loadu_si256((const void *)(text.data + done.read));
        /* One more than each digit's value, so that zero is "not a digit". */
        u8x32 ranks = ((u8x32)(c - 'A' < 26) & (c - ('A' - 1))) | ((u8x32)(c - 'a' < 26) & (c - ('a' - 27))) |
                      ((u8x32)(c - '0' < 10) & (c + (53 - '0'))) | ((u8x32)((c == '+') | (c == '-')) & 63) |
                      ((u8x32)((c == '/') | (c == '_')) & 64);
        if (any_lane((__m256i)(ranks == 0))) break;
        __m256i pairs = _mm256_maddubs_epi16((__m256i)(ranks - 1), _mm256_set1_epi16(0x0140));
        __m256i halves = _mm256_shuffle_epi8(_mm256_madd_epi16(pairs, _mm256_set1_epi32(0x00011000)), gather);
        __m256i packed = _mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 7, 7));
        _mm_storeu_si128((void *)(out.data + done.written), _mm256_castsi256_si128(packed));
        _mm_storel_epi64((void *)(out.data + done.written + 16), _mm256_extracti128_si256(packed, 1));
    }
    return done;
}

/* UTF-8. Every lane is worked out as if it began a character; a shuffle then packs the bytes that count. */

/* By which of eight units to keep. */
static uint8_t unit_shuffles[256][16];
/* By which of four characters take a second byte (the low bits), and a third (the high bits). */
static uint8_t byte_shuffles[256][16];

static void fill_shuffles(void) {
    for (unsigned mask = 0; mask < 256; mask++) {
        uint8_t *units = unit_shuffles[mask], *parts = byte_shuffles[mask];
        for (uint8_t at = 0; at < 16; at++) {
            unsigned character = at / 4, part = at % 4;
            if (mask >> (at / 2) & 1) *units++ = at;
            if (part == 0 || (part < 3 && mask >> (character + 4 * (part - 1)) & 1)) *parts++ = at;
        }
    }
}

static void prepare_shuffles(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_shuffles);
}

AVX2 static inline void store_packed(void *out, __m128i lanes, const uint8_t *shuffle) {
    _mm_storeu_si128(out, _mm_shuffle_epi8(lanes, load16(shuffle)));
}

/* A bit for each of 32 bytes that is `least` or more. */
AVX2 static inline uint32_t bytes_from(u8x32 block, uint8_t least) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)(block >= least));
}

AVX2 static vector_progress decode_utf8(bytes text, uint16_t *out) {
    prepare_shuffles();
    vector_progress done = {0};
    uint32_t owed = 0; /* the first bytes of this block that finish the last one's character */
    for (; text.length - done.read >= 32; done.read += 16) {
        const uint8_t *in = text.data + done.read;
        u8x32 block = (u8x32)_mm256_loadu_si256((const void *)in);
        i16x16 first = (i16x16)_mm256_cvtepu8_epi16(load16(in));
        uint32_t high = (uint32_t)_mm256_movemask_epi8((__m256i)block);
        if (high == 0) {
            _mm256_storeu_si256((void *)(out + done.written), (__m256i)first);
            done.written += 16;
            continue;
        }
        uint32_t leads = bytes_from(block, 0xC0), trails = high & ~leads;
        uint32_t expected = owed | (leads & 0xFFFF) << 1 | (bytes_from(block, 0xE0) & 0xFFFF) << 2;
        i16x16 two = (first & 0x1F) << 6 | ((i16x16)_mm256_cvtepu8_epi16(load16(in + 1)) & 0x3F);
        i16x16 three = (i16x16)_mm256_slli_epi16((__m256i)two, 6) | ((i16x16)_mm256_cvtepu8_epi16(load16(in + 2)) & 0x3F);
        i16x16 is_three = first > 0xDF, top = two >> 5;
        i16x16 refused = (first > 0xEF) | (first >> 1 == 0xC0 >> 1) | (is_three & ((top == 0) | (top == 0xD800 >> 11)));
        if ((trails ^ expected) & (expected | 0xFFFF) || any_lane((__m256i)refused)) break;

        __m256i units = (__m256i)CHOOSE(i16x16, is_three, three, CHOOSE(i16x16, first > 0x7F, two, first));
        uint8_t low_starts = (uint8_t)~trails, high_starts = (uint8_t)(~trails >> 8);
        store_packed(out + done.written, _mm256_castsi256_si128(units), unit_shuffles[low_starts]);
        done.written += (size_t)__builtin_popcount(low_starts);
        store_packed(out + done.written, _mm256_extracti128_si256(units, 1), unit_shuffles[high_starts]);
        done.written += (size_t)__builtin_popcount(high_starts);
        owed = expected >> 16;
    }
    done.read += (size_t)__builtin_popcount(owed);
    return done;
}

AVX2 static inline unsigned lane_bits(i32x8 mask) {
    return (unsigned)_mm256_movemask_ps((__m256)mask);
}

AVX2 static vector_progress encode_utf8(const uint16_t *units, size_t length, bytes out) {
    prepare_shuffles();
    vector_progress done = {0};
    while (length - done.read >= 24 && out.length - done.written >= 48) {
        const uint16_t *in = units + done.read;
        uint8_t *to = out.data + done.written;
        if (!any_lane(_mm256_loadu_si256((const void *)in) & _mm256_set1_epi16(~0x7F))) {
            _mm_storeu_si128((void *)to, _mm_packus_epi16(load16(in), load16(in + 8)));
            done = (vector_progress){done.read + 16, done.written + 16};
            continue;
        }
        i32x8 c = (i32x8)_mm256_cvtepu16_epi32(load16(in));
        if (any_lane((__m256i)(c >> 11 == 0xD800 >> 11))) break;
        i32x8 two = c >> 6 | (c & 0x3F) << 8 | 0x80C0, three = c >> 12 | (c & 0xFC0) << 2 | (c & 0x3F) << 16 | 0x8080E0;
        __m256i parts = (__m256i)CHOOSE(i32x8, c > 0x7FF, three, CHOOSE(i32x8, c > 0x7F, two, c));
        unsigned second = lane_bits(c > 0x7F), third = lane_bits(c > 0x7FF);
        unsigned low = (second & 0x0F) | (third & 0x0F) << 4, high = second >> 4 | (third & 0xF0);
        store_packed(to, _mm256_castsi256_si128(parts), byte_shuffles[low]);
        store_packed(to + 4 + __builtin_popcount(low), _mm256_extracti128_si256(parts, 1), byte_shuffles[high]);
        done = (vector_progress){done.read + 8, done.written + 8 + (size_t)__builtin_popcount(low | high << 8)};
    }
    return done;
}

vector_progress vector_base64_encode(bytes data, bool url_safe, uint8_t *out) {
    return __builtin_cpu_supports("avx2") ? encode_base64(data, url_safe, out) : nothing();
}

vector_progress vector_base64_decode(bytes text, bytes out) {
    return __builtin_cpu_supports("avx2") ? decode_base64(text, out) : nothing();
}

vector_progress vector_utf8_decode(bytes text, uint16_t *out) {
    return text.length >= 32 && __builtin_cpu_supports("avx2") ? decode_utf8(text, out) : nothing();
}

vector_progress vector_utf8_encode(const uint16_t *units, size_t length, bytes out) {
    return length >= 24 && __builtin_cpu_supports("avx2") ? encode_utf8(units, length, out) : nothing();
}

#endif
