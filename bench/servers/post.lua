wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
wrk.body = '{"items":[' .. string.rep('{"id":1,"name":"a small thing"},', 30) .. '{}]}'
