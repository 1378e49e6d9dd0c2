'use strict';
const http = require('node:http');

const server = http.createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    const { items } = JSON.parse(Buffer.concat(chunks).toString());
    response.writeHead(200, { 'Content-Type': request.headers['content-type'] });
    response.end(JSON.stringify({ count: items.length }));
  });
});
require('./listen.js')(server);
