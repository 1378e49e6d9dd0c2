'use strict';
const http = require('node:http');

const server = http.createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
  response.setHeader('Content-Type', 'application/json');
  response.end(JSON.stringify({ message: 'Hello, World!', url: request.url }));
});
require('./listen.js')(server);
