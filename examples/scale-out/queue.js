// What the server and the workers must agree on.
module.exports = {
  name: 'check-password',
  connection: { host: process.env.REDIS_HOST ?? '127.0.0.1', port: Number(process.env.REDIS_PORT ?? 6379) },
};
