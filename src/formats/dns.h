/* The answers in a DNS response (RFC 1035). */
#pragma once

#include "base/bytes.h"

/*
 * Appends a JSON array with [type, ttl, ...fields] for each answer whose type is known. Text is read as Latin-1, and binary
 * data is given in hex. False if the response is malformed.
 */
bool dns_answers_as_json(bytes response, buf *json);
