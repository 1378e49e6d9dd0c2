#include "runtime/job.h"

static void on_work(pool_job *base) {
    runtime_job *job = container_of(base, runtime_job, base);
    job->type->work(job);
}

static void on_done(pool_job *base) {
    runtime_job *job = container_of(base, runtime_job, base);
    runtime *rt = runtime_of_loop(base->loop);
    js_env *env = rt->env;
    runtime_callback callback = job->callback;
    loop_task task = base->task;

    js_value arguments[2] = {js_null(env)};
    size_t count = 0;
    if (!base->cancelled && !rt->loop.stopping) {
        arguments[1] = job->type->result(env, job);
        if (!arguments[1]) arguments[0] = js_catch(env);
        count = arguments[1] && arguments[1] != js_undefined(env) ? 2 : 1;
    }
    job->type->destroy(env, job);
    if (count) runtime_dispatch(rt, &task, &callback, count, arguments);
    runtime_callback_drop(env, &callback);
}

js_value runtime_job_run(js_env *env, runtime_job *job, const runtime_job_type *type, const js_arg *callback) {
    job->type = type;
    js_value result;
    if (callback->given) {
        job->base = (pool_job){type->lane, on_work, on_done, job->base.brief};
        event_loop *loop = &runtime_of(env)->loop;
        int status = 0;
        if (job->worked) pool_submit_finished(loop, &job->base, type->kind);
        else status = pool_submit(loop, &job->base, type->kind);
        if (status == 0) {
            runtime_callback_set(env, &job->callback, callback->value);
            return js_undefined(env);
        }
        result = js_throw_errno(env, status, "pthread_create", NULL, NULL);
    } else {
        type->work(job);
        result = type->result(env, job);
    }
    type->destroy(env, job);
    return result;
}
