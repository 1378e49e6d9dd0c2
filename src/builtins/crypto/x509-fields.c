/* What a certificate says, as one tree of plain data (see CertificateFields in x509.js). */
#include <openssl/x509v3.h>

#include "builtins/crypto/key.h"

enum { LONGEST_OID = 256 };

/* JSON, and a BIO for the text that OpenSSL prints. Every value is followed by a comma, which close_with takes back. */
typedef struct {
    buf json;
    BIO *text;
} writer;

static void put_string(writer *w, bytes text) {
    buf_append_json(&w->json, text);
    buf_append_byte(&w->json, ',');
}

static void put_printed(writer *w) {
    put_string(w, crypto_written(w->text));
    BIO_reset(w->text);
}

static void put_latin1(writer *w, const ASN1_STRING *string) {
    uint8_t encoded[UTF8_LONGEST];
    for (int i = 0; i < string->length; i++) BIO_write(w->text, encoded, (int)utf8_put(encoded, string->data[i]));
    put_printed(w);
}

static void put_oid(writer *w, const ASN1_OBJECT *object) {
    char text[LONGEST_OID] = "";
    OBJ_obj2txt(text, sizeof text, object, true);
    put_string(w, bytes_of_text(text));
}

/* `name_of` is OBJ_nid2sn or OBJ_nid2ln. */
static void put_object(writer *w, const ASN1_OBJECT *object, const char *(*name_of)(int)) {
    int nid = OBJ_obj2nid(object);
    if (nid == NID_undef) put_oid(w, object);
    else put_string(w, bytes_of_text(name_of(nid)));
}

static void put_key(writer *w, const char *key) {
    buf_printf(&w->json, "\"%s\":", key);
}

static void open_list(writer *w, const char *key) {
    if (key) put_key(w, key);
    buf_append_byte(&w->json, '[');
}

static void close_with(writer *w, const char *ending) {
    if (bytes_ends_with(buf_bytes(&w->json), BYTES(","))) w->json.length--;
    buf_append_text(&w->json, ending);
}

/* [text, [attribute, value], ...] */
static void put_name(writer *w, const char *key, const X509_NAME *name) {
    open_list(w, key);
    X509_NAME_print_ex(w->text, name, 0,
                       ASN1_STRFLGS_ESC_2253 | ASN1_STRFLGS_ESC_CTRL | ASN1_STRFLGS_UTF8_CONVERT | XN_FLAG_SEP_MULTILINE |
                           XN_FLAG_FN_SN);
    put_printed(w);
    for (int i = 0; i < X509_NAME_entry_count(name); i++) {
        const X509_NAME_ENTRY *entry = X509_NAME_get_entry(name, i);
        open_list(w, NULL);
        put_object(w, X509_NAME_ENTRY_get_object(entry), OBJ_nid2sn);
        ASN1_STRING_print_ex(w->text, X509_NAME_ENTRY_get_data(entry), ASN1_STRFLGS_UTF8_CONVERT);
        put_printed(w);
        close_with(w, "],");
    }
    close_with(w, "],");
}

static void print_address(BIO *out, const ASN1_OCTET_STRING *address) {
    const uint8_t *b = address->data;
    if (address->length == 4) BIO_printf(out, "%d.%d.%d.%d", b[0], b[1], b[2], b[3]);
    else if (address->length != 16) BIO_printf(out, "<invalid length=%d>", address->length);
    for (int i = 0; address->length == 16 && i < 16; i += 2) BIO_printf(out, i ? ":%X" : "%X", b[i] << 8 | b[i + 1]);
}

static void print_other_name(BIO *out, const OTHERNAME *name) {
    static const struct {
        int nid, type;
        const char *label;
    } kinds[] = {
        {NID_id_on_SmtpUTF8Mailbox, V_ASN1_UTF8STRING, "SmtpUTF8Mailbox"},
        {NID_XmppAddr, V_ASN1_UTF8STRING, "XmppAddr"},
        {NID_SRVName, V_ASN1_IA5STRING, "SRVName"},
        {NID_ms_upn, V_ASN1_UTF8STRING, "UPN"},
        {NID_NAIRealm, V_ASN1_UTF8STRING, "NAIRealm"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (OBJ_obj2nid(name->type_id) != kinds[i].nid || name->value->type != kinds[i].type) continue;
        BIO_printf(out, "%s:", kinds[i].label);
        BIO_write(out, name->value->value.asn1_string->data, name->value->value.asn1_string->length);
        return;
    }
    BIO_puts(out, "<unsupported>");
}

/* Two strings: its kind and its value. */
static void put_general_name(writer *w, const GENERAL_NAME *name) {
    static const char *const labels[] = {
        [GEN_OTHERNAME] = "othername", [GEN_EMAIL] = "email",           [GEN_DNS] = "DNS", [GEN_X400] = "X400Name",
        [GEN_DIRNAME] = "DirName",     [GEN_EDIPARTY] = "EdiPartyName", [GEN_URI] = "URI", [GEN_IPADD] = "IP Address",
        [GEN_RID] = "Registered ID",
    };
    put_string(w, bytes_of_text(labels[name->type]));
    switch (name->type) {
    case GEN_EMAIL:
    case GEN_DNS:
    case GEN_URI: put_latin1(w, name->d.ia5); return;
    case GEN_RID: put_oid(w, name->d.rid); return;
    case GEN_IPADD: print_address(w->text, name->d.ip); break;
    case GEN_OTHERNAME: print_other_name(w->text, name->d.otherName); break;
    case GEN_DIRNAME:
        X509_NAME_print_ex(w->text, name->d.dirn, 0, XN_FLAG_RFC2253 & ~(ASN1_STRFLGS_ESC_MSB | ASN1_STRFLGS_ESC_CTRL));
        break;
    default: BIO_puts(w->text, "<unsupported>");
    }
    put_printed(w);
}

static void put_alternative_names(writer *w, const X509 *certificate) {
    GENERAL_NAMES *names = X509_get_ext_d2i(certificate, NID_subject_alt_name, NULL, NULL);
    if (!names) return;
    open_list(w, "alternativeNames");
    for (int i = 0; i < sk_GENERAL_NAME_num(names); i++) {
        open_list(w, NULL);
        put_general_name(w, sk_GENERAL_NAME_value(names, i));
        close_with(w, "],");
    }
    close_with(w, "],");
    GENERAL_NAMES_free(names);
}

static void put_authority_access(writer *w, const X509 *certificate) {
    AUTHORITY_INFO_ACCESS *access = X509_get_ext_d2i(certificate, NID_info_access, NULL, NULL);
    if (!access) return;
    open_list(w, "authorityAccess");
    for (int i = 0; i < sk_ACCESS_DESCRIPTION_num(access); i++) {
        const ACCESS_DESCRIPTION *description = sk_ACCESS_DESCRIPTION_value(access, i);
        open_list(w, NULL);
        put_object(w, description->method, OBJ_nid2ln);
        put_general_name(w, description->location);
        close_with(w, "],");
    }
    close_with(w, "],");
    AUTHORITY_INFO_ACCESS_free(access);
}

static void put_key_usage(writer *w, const X509 *certificate) {
    EXTENDED_KEY_USAGE *usages = X509_get_ext_d2i(certificate, NID_ext_key_usage, NULL, NULL);
    if (!usages) return;
    open_list(w, "keyUsage");
    for (int i = 0; i < sk_ASN1_OBJECT_num(usages); i++) put_oid(w, sk_ASN1_OBJECT_value(usages, i));
    close_with(w, "],");
    EXTENDED_KEY_USAGE_free(usages);
}

/* [text, seconds since 1970] */
static void put_time(writer *w, const char *key, const ASN1_TIME *time) {
    struct tm parts = {0};
    open_list(w, key);
    ASN1_TIME_print(w->text, time);
    put_printed(w);
    if (ASN1_TIME_to_tm(time, &parts)) buf_printf(&w->json, "%lld", (long long)timegm(&parts));
    close_with(w, "],");
}

static void put_serial_number(writer *w, const X509 *certificate) {
    BIGNUM *number = ASN1_INTEGER_to_BN(X509_get0_serialNumber(certificate), NULL);
    char *hex = number ? BN_bn2hex(number) : NULL;
    put_key(w, "serialNumber");
    put_string(w, bytes_of_text(hex ? hex : ""));
    OPENSSL_free(hex);
    BN_free(number);
}

static void put_signature_algorithm(writer *w, const X509 *certificate) {
    const X509_ALGOR *algorithm;
    X509_get0_signature(NULL, &algorithm, certificate);
    put_key(w, "signatureAlgorithmOid");
    put_oid(w, algorithm->algorithm);
    if (OBJ_obj2nid(algorithm->algorithm) == NID_undef) return;
    put_key(w, "signatureAlgorithm");
    put_object(w, algorithm->algorithm, OBJ_nid2ln);
}

static js_value fields(js_env *env, const js_arg *arg) {
    X509 *certificate = arg[0].native;
    writer w = {.text = BIO_new(BIO_s_mem())};
    if (!w.text) return js_throw_out_of_memory(env);
    buf_printf(&w.json, "{\"version\":%ld,\"ca\":%s,", X509_get_version(certificate) + 1,
               X509_check_ca(certificate) == 1 ? "true" : "false");
    put_name(&w, "subject", X509_get_subject_name(certificate));
    put_name(&w, "issuer", X509_get_issuer_name(certificate));
    put_alternative_names(&w, certificate);
    put_authority_access(&w, certificate);
    put_key_usage(&w, certificate);
    put_time(&w, "validFrom", X509_get0_notBefore(certificate));
    put_time(&w, "validTo", X509_get0_notAfter(certificate));
    put_serial_number(&w, certificate);
    put_signature_algorithm(&w, certificate);
    close_with(&w, "}");
    ERR_clear_error();
    js_value value = js_parse_json(env, buf_bytes(&w.json));
    buf_free(&w.json);
    BIO_free(w.text);
    return value;
}

static const js_binding bindings[] = {
    {"fields", fields, {ARG_CERTIFICATE("certificate")}},
    {0},
};

JS_MODULE(x509_fields, bindings, NULL, {&library_crypto});
