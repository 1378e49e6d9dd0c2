#include "base/hex.h"

#include "base/vector.h"

enum { BLOCK_BYTES = 64, NOT_A_DIGIT = 0xFF };

static inline uint8_t digit_of(uint8_t value) {
    return (uint8_t)(value + (value < 10 ? '0' : 'a' - 10));
}

VECTORIZED void hex_encode(bytes data, uint8_t *restrict out) {
    for (size_t i = 0; i < data.length; i++) {
        out[2 * i] = digit_of(data.data[i] >> 4);
        out[2 * i + 1] = digit_of(data.data[i] & 15);
    }
}

/* It has no branch, for the sake of decode_blocks. */
static inline uint8_t value_of(uint8_t digit) {
    uint8_t number = (uint8_t)(digit - '0'), letter = (uint8_t)((digit | 0x20) - 'a');
    return (uint8_t)((number | -(number >= 10)) & ((letter + 10) | -(letter >= 6)));
}

/* Decodes whole blocks for as long as they hold only digits, and returns the bytes written. */
VECTORIZED static size_t decode_blocks(const uint8_t *text, bytes out) {
    size_t done = 0;
    for (; out.length - done >= BLOCK_BYTES; done += BLOCK_BYTES) {
        uint8_t block[BLOCK_BYTES], seen = 0;
        for (size_t i = 0; i < BLOCK_BYTES; i++) {
            uint8_t high = value_of(text[2 * (done + i)]), low = value_of(text[2 * (done + i) + 1]);
            seen |= high | low;
            block[i] = (uint8_t)(high << 4 | low);
        }
        if (seen == NOT_A_DIGIT) break;
        memcpy(out.data + done, block, sizeof block);
    }
    return done;
}

size_t hex_decode(chars text, bytes out) {
    if (out.length > text.length / 2) out.length = text.length / 2;
    size_t i = text.wide ? 0 : decode_blocks(text.data, out);
    for (; i < out.length; i++) {
        uint16_t first = chars_at(text, 2 * i), second = chars_at(text, 2 * i + 1);
        uint8_t high = value_of((uint8_t)first), low = value_of((uint8_t)second);
        if ((first | second) > UINT8_MAX || (high | low) == NOT_A_DIGIT) break;
        out.data[i] = (uint8_t)(high << 4 | low);
    }
    return i;
}
