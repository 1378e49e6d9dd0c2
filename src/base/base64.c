#include "base/base64.h"

#include "base/vector.h"

#define LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

void base64_encode(bytes data, bool url_safe, uint8_t *out) {
    const char *digits = url_safe ? LETTERS_AND_DIGITS "-_" : LETTERS_AND_DIGITS "+/";
    vector_progress easy = vector_base64_encode(data, url_safe, out);
    const uint8_t *in = data.data + easy.read;
    size_t left = data.length - easy.read;
    out += easy.written;
    for (; left >= 3; left -= 3, in += 3, out += 4) {
        uint32_t group = (uint32_t)(in[0] << 16 | in[1] << 8 | in[2]);
        for (int k = 0; k < 4; k++) out[k] = (uint8_t)digits[group >> (18 - 6 * k) & 63];
    }
    if (left == 0) return;
    uint32_t group = (uint32_t)(in[0] << 16 | (left == 2 ? in[1] << 8 : 0));
    for (size_t k = 0; k <= left; k++) out[k] = (uint8_t)digits[group >> (18 - 6 * k) & 63];
    if (!url_safe) memset(out + left + 1, '=', 3 - left);
}

size_t base64_decoded_bound(chars text) {
    size_t length = text.length;
    for (int i = 0; i < 2 && length > 0 && chars_at(text, length - 1) == '='; i++) length--;
    return length * 3 / 4;
}

/* One more than each digit's value, so that zero is "not a digit". */
/* clang-format off */
static const uint8_t digit_ranks[256] = {
    ['A'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
    ['a'] = 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52,
    ['0'] = 53, 54, 55, 56, 57, 58, 59, 60, 61, 62,
    ['+'] = 63, ['-'] = 63, ['/'] = 64, ['_'] = 64,
};
/* clang-format on */

static int32_t digit_value(uint8_t digit) {
    return digit_ranks[digit] - 1;
}

/* Decodes groups of four digits for as long as they are clean and fit. Returns how many groups. */
static size_t decode_groups(const uint8_t *in, size_t length, bytes out) {
    size_t most = length / 4 < out.length / 3 ? length / 4 : out.length / 3;
    size_t done = vector_base64_decode(bytes_at(in, length), out).read / 4;
    for (; done < most; done++) {
        const uint8_t *at = in + done * 4;
        int32_t group = digit_value(at[0]) * (1 << 18) | digit_value(at[1]) * (1 << 12) | digit_value(at[2]) * (1 << 6) |
                        digit_value(at[3]);
        if (group < 0) break;
        uint8_t *to = out.data + done * 3;
        to[0] = (uint8_t)(group >> 16);
        to[1] = (uint8_t)(group >> 8);
        to[2] = (uint8_t)group;
    }
    return done;
}

size_t base64_decode(chars text, bytes out) {
    size_t written = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < text.length && written < out.length; i++) {
        if (bit_count == 0 && !text.wide) {
            size_t groups =
                decode_groups((const uint8_t *)text.data + i, text.length - i, bytes_slice(out, written, out.length));
            i += groups * 4;
            written += groups * 3;
            if (i == text.length || written == out.length) break;
        }
        uint8_t digit = (uint8_t)chars_at(text, i);
        if (digit == '=') break;
        if (digit_value(digit) < 0) continue;
        bits = bits << 6 | (uint32_t)digit_value(digit);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        out.data[written++] = (uint8_t)(bits >> bit_count);
    }
    return written;
}
