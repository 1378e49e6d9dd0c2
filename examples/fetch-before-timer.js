// A reaction to a fetch is a microtask. Once the response is there, it runs before the loop looks at its timers again.
const http = require('node:http');

const server = http.createServer((request, response) => response.end('the response'));

server.listen(0, '127.0.0.1', async () => {
  const text = fetch(`http://127.0.0.1:${server.address().port}`).then((response) => response.text());
  await text;
  server.close();

  setTimeout(() => console.log('3. the timer, ready since the first millisecond'), 0);

  const start = performance.now();
  while (performance.now() - start < 50);

  text.then((body) => console.log(`2. the reaction to ${body}, added 50 ms later`));
  console.log('1. the script');
});
