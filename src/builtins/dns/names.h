#pragma once

#include <stdbool.h>

enum { DNS_NAME_SIZE = 1024 };

/* A host name as DNS spells it, with Punycode for what is not ASCII. False if it cannot be spelled, or is too long. */
bool dns_ascii_name(const char *name, char out[DNS_NAME_SIZE]);
