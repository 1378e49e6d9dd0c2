#include "formats/url/host.h"

#include <arpa/inet.h>
#include <glib.h>
#include <unicode/uidna.h>

#include "formats/url/percent.h"

enum { NOT_IN_DOMAIN = 1, NOT_IN_HOST = 2, FORBIDDEN = NOT_IN_DOMAIN | NOT_IN_HOST };

/* clang-format off */
static const uint8_t class_of[256] = {
    [1 ... 8] = NOT_IN_DOMAIN, [0x0B ... 0x0C] = NOT_IN_DOMAIN, [0x0E ... 0x1F] = NOT_IN_DOMAIN, ['%'] = NOT_IN_DOMAIN,
    [0x7F ... 0xFF] = NOT_IN_DOMAIN,
    [0] = FORBIDDEN, ['\t'] = FORBIDDEN, ['\n'] = FORBIDDEN, ['\r'] = FORBIDDEN, [' '] = FORBIDDEN, ['#'] = FORBIDDEN,
    ['/'] = FORBIDDEN, [':'] = FORBIDDEN, ['<'] = FORBIDDEN, ['>'] = FORBIDDEN, ['?'] = FORBIDDEN, ['@'] = FORBIDDEN,
    ['['] = FORBIDDEN, ['\\'] = FORBIDDEN, [']'] = FORBIDDEN, ['^'] = FORBIDDEN, ['|'] = FORBIDDEN,
};
/* clang-format on */

static unsigned classes_in(bytes text) {
    unsigned classes = 0;
    for (size_t i = 0; i < text.length; i++) classes |= class_of[text.data[i]];
    return classes;
}

/* IP addresses */

static void append_ipv6(buf *out, const struct in6_addr *address) {
    enum { PIECES = 8 };
    int gap_start = PIECES, gap_length = 1;
    for (int i = 0, run = 0; i < PIECES; i++) {
        run = address->s6_addr16[i] ? 0 : run + 1;
        if (run <= gap_length) continue;
        gap_length = run;
        gap_start = i + 1 - run;
    }
    buf_append_byte(out, '[');
    for (int i = 0; i < PIECES; i++) {
        if (i == gap_start) buf_append_text(out, i ? ":" : "::");
        else if (i < gap_start || i >= gap_start + gap_length)
            buf_printf(out, i < PIECES - 1 ? "%x:" : "%x", ntohs(address->s6_addr16[i]));
    }
    buf_append_byte(out, ']');
}

static bool parse_ipv6(buf *out, bytes input) {
    char text[INET6_ADDRSTRLEN] = {0};
    struct in6_addr address;
    if (input.length >= sizeof text || memchr(input.data, 0, input.length)) return false;
    memcpy(text, input.data, input.length);
    if (inet_pton(AF_INET6, text, &address) != 1) return false;
    append_ipv6(out, &address);
    return true;
}

/* One part of an IPv4 address, in lower case. -1 if it is no number; one that is too large comes back as 2^32. */
static int64_t ipv4_number(bytes part) {
    if (part.length == 0) return -1;
    int radix = bytes_starts_with(part, BYTES("0x")) ? 16 : part.data[0] == '0' ? 8 : 10;
    int64_t value = 0;
    for (size_t i = radix == 16 ? 2 : 0; i < part.length; i++) {
        int digit = g_ascii_xdigit_value((char)part.data[i]);
        if (digit < 0 || digit >= radix) return -1;
        value = MIN(value * radix + digit, INT64_C(1) << 32);
    }
    return value;
}

static bool ends_in_number(bytes domain) {
    size_t start = domain.length;
    bool only_digits = true;
    for (; start > 0 && domain.data[start - 1] != '.'; start--) only_digits &= g_ascii_isdigit(domain.data[start - 1]);
    if (start == domain.length || !g_ascii_isdigit(domain.data[start])) return false;
    return only_digits || ipv4_number(bytes_slice(domain, start, domain.length)) >= 0;
}

static int64_t parse_ipv4(bytes text) {
    int64_t address = 0;
    for (int bits_left = 32;; bits_left -= 8) {
        const uint8_t *dot = memchr(text.data, '.', text.length);
        size_t end = dot ? (size_t)(dot - text.data) : text.length;
        int64_t number = ipv4_number(bytes_slice(text, 0, end));
        if (number < 0) return -1;
        if (!dot) return number >> bits_left ? -1 : address | number;
        if (number > UINT8_MAX || bits_left == 8) return -1;
        address |= number << (bits_left - 8);
        text = bytes_slice(text, end + 1, text.length);
    }
}

static void append_ipv4(buf *out, uint32_t address) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        unsigned part = address >> shift & UINT8_MAX;
        if (part >= 100) buf_append_byte(out, '0' + part / 100);
        if (part >= 10) buf_append_byte(out, '0' + part / 10 % 10);
        buf_append_byte(out, '0' + part % 10);
        if (shift) buf_append_byte(out, '.');
    }
}

/* Domains */

typedef int32_t idna_function(const UIDNA *, const char *, int32_t, char *, int32_t, UIDNAInfo *, UErrorCode *);

static bool convert_name(buf *out, bytes name, idna_function *convert) {
    enum {
        /* ICU's time is quadratic in the number of labels, and DNS allows 253 bytes. */
        LONGEST_NAME = 16384,
        OPTIONS = UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII | UIDNA_NONTRANSITIONAL_TO_UNICODE,
        TOLERATED = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG | UIDNA_ERROR_DOMAIN_NAME_TOO_LONG |
                    UIDNA_ERROR_LEADING_HYPHEN | UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4,
    };
    if (name.length > LONGEST_NAME) return false;
    UErrorCode status = U_ZERO_ERROR;
    UIDNA *idna = uidna_openUTS46(OPTIONS, &status);
    if (U_FAILURE(status)) return false;
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    int32_t length = (int32_t)name.length * 2 + 32;
    do {
        status = U_ZERO_ERROR;
        char *room = (char *)buf_reserve(out, (size_t)length);
        length = convert(idna, (const char *)name.data, (int32_t)name.length, room, length, &info, &status);
    } while (status == U_BUFFER_OVERFLOW_ERROR);
    uidna_close(idna);
    if (U_FAILURE(status) || info.errors & ~TOLERATED) return false;
    out->length += (size_t)length;
    return true;
}

bool host_to_unicode(buf *out, bytes domain) {
    return convert_name(out, domain, uidna_nameToUnicodeUTF8);
}

/* False, with nothing appended, unless lower case is all that the domain needs. */
static bool append_plain_domain(buf *out, bytes input) {
    uint8_t *lower = buf_reserve(out, input.length);
    for (size_t i = 0; i < input.length; i++) {
        uint8_t byte = input.data[i];
        if (class_of[byte]) return false;
        lower[i] = byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte;
        if (byte == '-' && i >= 3 && memcmp(lower + i - 3, "xn--", 4) == 0) return false;
    }
    out->length += input.length;
    return true;
}

static bool append_international_domain(buf *out, bytes input) {
    size_t start = out->length;
    buf decoded = {0};
    decoded.length = percent_decode(input, false, buf_reserve(&decoded, input.length));
    bool converted = convert_name(out, buf_bytes(&decoded), uidna_nameToASCII_UTF8);
    buf_free(&decoded);
    return converted && out->length > start && !classes_in(bytes_slice(buf_bytes(out), start, out->length));
}

bool host_parse(buf *out, bytes input, bool special) {
    if (input.length == 0) return !special;
    if (input.data[0] == '[')
        return bytes_ends_with(input, BYTES("]")) && parse_ipv6(out, bytes_slice(input, 1, input.length - 1));
    if (!special) {
        percent_encode(out, input, PERCENT_CONTROLS);
        return !(classes_in(input) & NOT_IN_HOST);
    }
    size_t start = out->length;
    if (!append_plain_domain(out, input) && !append_international_domain(out, input)) return false;
    bytes domain = bytes_slice(buf_bytes(out), start, out->length - (out->data[out->length - 1] == '.'));
    if (!ends_in_number(domain)) return true;
    int64_t address = parse_ipv4(domain);
    if (address < 0) return false;
    out->length = start;
    append_ipv4(out, (uint32_t)address);
    return true;
}
