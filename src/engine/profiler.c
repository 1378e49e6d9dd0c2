#include "engine/profiler.h"

#include <jsc/jsc.h>

#include "engine/private.h"

void js_profiler_configure(unsigned interval_us) {
    jsc_options_set_uint("sampleInterval", interval_us);
    /* Without it, optimised frames have no line and lose the functions inlined into them. */
    jsc_options_set_boolean("alwaysGeneratePCToCodeOriginMap", true);
}

bool js_profiler_start(js_env *env) {
    return JSContextGroupEnableSamplingProfiler(JSContextGetGroup(env->context));
}

void js_profiler_take(js_env *env, buf *json) {
    JSStringRef samples = JSContextGroupTakeSamplesFromSamplingProfiler(JSContextGetGroup(env->context));
    if (!samples) return;
    chars text = {JSStringGetCharactersPtr(samples), JSStringGetLength(samples), true};
    size_t length = utf8_length(text);
    json->length += utf8_encode(text, bytes_at(buf_reserve(json, length), length), NULL);
    JSStringRelease(samples);
}
