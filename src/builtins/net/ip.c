/* IP addresses as text and as bytes. */
#include <arpa/inet.h>

#include "engine/binding.h"

enum { IPV4_SIZE = 4, IPV6_SIZE = 16 };

/* 4 or 6, or 0 if `text` is no address. An IPv6 address may end with a zone. */
static int parse_ip(bytes text, uint8_t out[IPV6_SIZE]) {
    static const char zone_characters[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-.:";
    const char *whole = (const char *)text.data;
    size_t length = strcspn(whole, "%");
    char address[INET6_ADDRSTRLEN] = {0};
    if (length >= sizeof address || strlen(whole) != text.length) return 0;
    memcpy(address, whole, length);
    if (length == text.length && inet_pton(AF_INET, address, out) == 1) return 4;
    size_t zone_length = length == text.length ? 0 : strspn(whole + length + 1, zone_characters);
    if (length + (zone_length ? zone_length + 1 : 0) != text.length) return 0;
    return inet_pton(AF_INET6, address, out) == 1 ? 6 : 0;
}

/* Gives the family. If there is a buffer of 16 bytes, the address goes there, with IPv4 mapped into IPv6. */
static js_value parse(js_env *env, const js_arg *arg) {
    uint8_t address[IPV6_SIZE];
    int family = parse_ip(arg[0].bytes, address);
    if (family && arg[1].bytes.length == IPV6_SIZE) {
        static const uint8_t mapped[IPV6_SIZE] = {[10] = 0xFF, [11] = 0xFF};
        size_t size = family == 4 ? IPV4_SIZE : IPV6_SIZE;
        memcpy(arg[1].bytes.data, mapped, IPV6_SIZE);
        memcpy(arg[1].bytes.data + IPV6_SIZE - size, address, size);
    }
    return js_number(env, family);
}

/* The shortest spelling of an address, or undefined. */
static js_value normalize(js_env *env, const js_arg *arg) {
    uint8_t address[IPV6_SIZE];
    char text[INET6_ADDRSTRLEN];
    int family = parse_ip(arg[0].bytes, address);
    return family ? js_text(env, inet_ntop(family == 4 ? AF_INET : AF_INET6, address, text, sizeof text)) : js_undefined(env);
}

static const js_binding bindings[] = {
    {"parse", parse, {ARG_TEXT("address"), ARG_BYTES("buffer", OPTIONAL)}},
    {"normalize", normalize, {ARG_TEXT("address")}},
    {0},
};

JS_MODULE(ip, bindings);
