'use strict';
const assert = require('node:assert');
const { HTTPParser, methods } = require('node:_http_common');

const seen = [];
const parser = new HTTPParser();
parser.initialize(HTTPParser.REQUEST, {});
parser[HTTPParser.kOnHeadersComplete] = (major, minor, fields, method, url) => void seen.push(methods[method], url, fields);
parser[HTTPParser.kOnBody] = (chunk) => seen.push(`${chunk}`);
parser[HTTPParser.kOnMessageComplete] = () => seen.push('end');

const request = Buffer.from('PUT /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n');
assert.strictEqual(parser.execute(request), request.length);
assert.deepStrictEqual(seen, ['PUT', '/a', ['Transfer-Encoding', 'chunked'], 'hi', 'end']);
assert.strictEqual(parser.execute(Buffer.from('junk')).code, 'HPE_INVALID_METHOD');
