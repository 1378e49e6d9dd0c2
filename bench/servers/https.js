'use strict';
const https = require('node:https');

const large = Buffer.alloc(1024 * 1024, 'x');
const server = https.createServer(require('./identity.js'), (request, response) => {
  response.setHeader('Content-Type', 'application/json');
  response.end(request.url === '/large' ? large : JSON.stringify({ message: 'Hello, World!', url: request.url }));
});
require('./listen.js')(server);
