// A login server on Express and bcryptjs, both as npm has them. See README.md in this folder.
const { randomBytes } = require('node:crypto');
const bcrypt = require('bcryptjs');
const express = require('express');

const COST = 10;
const hashes = new Map();
const sessions = new Map();
// Checked in place of a missing user's, so that the time taken does not tell who has an account.
const decoyHash = bcrypt.hashSync(randomBytes(16).toString('hex'), COST);

function needCredentials(request, response, next) {
  const { user, password } = request.body ?? {};
  if (typeof user === 'string' && typeof password === 'string' && user && password && !bcrypt.truncates(password))
    return next();
  response.status(400).json({ error: 'send JSON with a user, and a password of 1 to 72 bytes' });
}

const app = express();
app.use(express.json());

app.post('/register', needCredentials, async ({ body: { user, password } }, response) => {
  const hash = await bcrypt.hash(password, COST);
  if (hashes.has(user)) return response.status(409).json({ error: 'that user exists' });
  hashes.set(user, hash);
  response.status(201).json({ user });
});

app.post('/login', needCredentials, async ({ body: { user, password } }, response) => {
  const matches = await bcrypt.compare(password, hashes.get(user) ?? decoyHash);
  if (!matches) return response.status(401).json({ error: 'wrong user or password' });
  const token = randomBytes(24).toString('base64url');
  sessions.set(token, user);
  response.json({ token });
});

app.get('/me', (request, response) => {
  const user = sessions.get(request.get('authorization')?.replace(/^Bearer /, ''));
  if (user === undefined) return response.status(401).json({ error: 'log in first' });
  response.json({ user });
});

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
});
