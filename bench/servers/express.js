'use strict';
const http = require('node:http');
const app = require('express')();

app.get('/users/:id', (request, response) => response.json({ id: request.params.id, name: 'Ada' }));
require('./listen.js')(http.createServer(app));
