// A server with a slow route and a quick one. Usage: gyre server.js VERSION, where VERSION is a name from versions.js.
const http = require('node:http');
const versions = require('./versions.js');

// Of "correct horse", at cost 12.
const HASH = '$2b$12$q/Gvt.gPLGrikUpdCnU7/.gvhlNBsaOjpKzP8ukqyBu3RWT1Ob7Ey';

if (!Object.hasOwn(versions, process.argv[2])) {
  console.error(`name a version: ${Object.keys(versions).join('; ')}`);
  process.exit(2);
}
const checkPassword = versions[process.argv[2]]();

const server = http.createServer(async (request, response) => {
  if (request.url !== '/login') return response.end('quick\n');
  let password = '';
  for await (const chunk of request.setEncoding('utf8')) password += chunk;
  response.statusCode = (await checkPassword(password, HASH)) ? 200 : 401;
  response.end();
});

server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
});
