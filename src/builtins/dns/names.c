#include "builtins/dns/names.h"

#include <stdio.h>
#include <unicode/uidna.h>

#include "base/utf8.h"

bool dns_ascii_name(const char *name, char out[DNS_NAME_SIZE]) {
    if (utf8_is_ascii(bytes_of_text(name))) return snprintf(out, DNS_NAME_SIZE, "%s", name) < DNS_NAME_SIZE;
    UErrorCode status = U_ZERO_ERROR;
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    UIDNA *idna = uidna_openUTS46(UIDNA_NONTRANSITIONAL_TO_ASCII, &status);
    uidna_nameToASCII_UTF8(idna, name, -1, out, DNS_NAME_SIZE, &info, &status);
    uidna_close(idna);
    return status == U_ZERO_ERROR && !(info.errors & (UIDNA_ERROR_DISALLOWED | UIDNA_ERROR_PUNYCODE));
}
