/* What a search found, for people and as JSON. */
#pragma once

#include "tools/explore/search.h"

void report_as_text(const search *s, buf *text);
void report_as_json(const search *s, buf *json);
