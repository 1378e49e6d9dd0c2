/* Domains, IP addresses and opaque hosts, by the URL Standard. */
#pragma once

#include "base/bytes.h"

/* Appends the host's serialisation. After a failure, what was appended means nothing. */
bool host_parse(buf *out, bytes input, bool special);

/* Appends a serialised domain with its "xn--" labels decoded. */
bool host_to_unicode(buf *out, bytes domain);
