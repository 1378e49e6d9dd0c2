#include "formats/dns.h"

#include <arpa/inet.h>
#include <resolv.h>

#include "base/hex.h"

enum { TYPE_TLSA = 52, TYPE_CAA = 257 };

/*
 * A record's fields. 1, 2, 4: a number of that many bytes. n: a name. s: a counted string. a, A: an IPv4 or IPv6 address.
 * What is left of the record may be S: counted strings, t: text, or x: binary data.
 */
static const char *layout_of(uint32_t type) {
    switch (type) {
    case ns_t_a: return "a";
    case ns_t_aaaa: return "A";
    case ns_t_ns:
    case ns_t_cname:
    case ns_t_ptr: return "n";
    case ns_t_soa: return "nn44444";
    case ns_t_mx: return "2n";
    case ns_t_txt: return "S";
    case ns_t_srv: return "222n";
    case ns_t_naptr: return "22sssn";
    case TYPE_TLSA: return "111x";
    case TYPE_CAA: return "1st";
    default: return NULL;
    }
}

typedef struct {
    bytes response; /* names point back into it */
    size_t at, end;
    bool failed;
} reader;

/* Empty once the reader has failed. */
static bytes take(reader *r, size_t count) {
    r->failed |= count > r->end - r->at;
    if (r->failed) return bytes_at(r->response.data, 0);
    r->at += count;
    return bytes_slice(r->response, r->at - count, r->at);
}

static uint32_t take_number(reader *r, size_t size) {
    bytes digits = take(r, size);
    uint32_t number = 0;
    for (size_t i = 0; i < digits.length; i++) number = number << 8 | digits.data[i];
    return number;
}

static bytes take_name(reader *r, char name[NS_MAXDNAME]) {
    const uint8_t *start = r->response.data;
    int size = r->failed ? -1 : dn_expand(start, start + r->response.length, start + r->at, name, NS_MAXDNAME);
    take(r, size < 0 ? SIZE_MAX : (size_t)size);
    return r->failed ? BYTES("") : bytes_of_text(name);
}

static void append_text(buf *json, bytes latin1) {
    buf_append_text(json, ",\"");
    for (size_t i = 0; i < latin1.length; i++) {
        uint8_t c = latin1.data[i];
        if (c < ' ' || c > '~' || c == '"' || c == '\\') buf_printf(json, "\\u%04x", c);
        else buf_append_byte(json, c);
    }
    buf_append_byte(json, '"');
}

static void append_hex(buf *json, bytes data) {
    buf_append_text(json, ",\"");
    hex_encode(data, buf_reserve(json, data.length * 2));
    json->length += data.length * 2;
    buf_append_byte(json, '"');
}

static void append_address(buf *json, int family, bytes address) {
    char text[INET6_ADDRSTRLEN];
    if (address.length) append_text(json, bytes_of_text(inet_ntop(family, address.data, text, sizeof text)));
}

static void append_field(buf *json, reader *r, char kind) {
    char name[NS_MAXDNAME];
    switch (kind) {
    case 'a': append_address(json, AF_INET, take(r, NS_INADDRSZ)); break;
    case 'A': append_address(json, AF_INET6, take(r, NS_IN6ADDRSZ)); break;
    case 'n': append_text(json, take_name(r, name)); break;
    case 's': append_text(json, take(r, take_number(r, 1))); break;
    case 't': append_text(json, take(r, r->end - r->at)); break;
    case 'x': append_hex(json, take(r, r->end - r->at)); break;
    case 'S':
        while (!r->failed && r->at < r->end) append_text(json, take(r, take_number(r, 1)));
        break;
    default: buf_printf(json, ",%u", take_number(r, (size_t)(kind - '0')));
    }
}

bool dns_answers_as_json(bytes response, buf *json) {
    reader r = {response, 0, response.length};
    char name[NS_MAXDNAME];
    take(&r, 4); /* the id and the flags */
    uint32_t questions = take_number(&r, 2), answers = take_number(&r, 2);
    take(&r, 4); /* the counts of the other sections */
    for (; questions > 0 && !r.failed; questions--) {
        take_name(&r, name);
        take(&r, NS_QFIXEDSZ);
    }
    buf_append_byte(json, '[');
    for (const char *separator = ""; answers > 0 && !r.failed; answers--) {
        take_name(&r, name);
        uint32_t type = take_number(&r, 2), class = take_number(&r, 2), ttl = take_number(&r, 4);
        size_t length = take(&r, take_number(&r, 2)).length;
        const char *layout = layout_of(type);
        if (r.failed || class != ns_c_in || !layout) continue;
        reader fields = {response, r.at - length, r.at};
        buf_printf(json, "%s[%u,%u", separator, type, ttl);
        for (; *layout; layout++) append_field(json, &fields, *layout);
        buf_append_byte(json, ']');
        r.failed = fields.failed;
        separator = ",";
    }
    buf_append_byte(json, ']');
    return !r.failed;
}
