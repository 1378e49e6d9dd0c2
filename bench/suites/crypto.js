'use strict';
const crypto = require('node:crypto');

const small = Buffer.alloc(60, 'x');
const large = Buffer.alloc(2 ** 20, 'x');
const key = Buffer.alloc(32, 'k');

const times = (count, run, setup) => ({
  setup,
  run(made) {
    for (let i = 0; i < count; i++) run(made);
  },
});

// `count` jobs, 64 at a time.
const jobs = (count, start) => () => {
  let left = count;
  const keepStarting = async () => {
    while (left-- > 0) await start();
  };
  return Promise.all(Array.from({ length: 64 }, keepStarting));
};

function seal(data) {
  const cipher = crypto.createCipheriv('aes-256-gcm', key, key.subarray(0, 12));
  return [cipher.update(data), cipher.final(), cipher.getAuthTag()];
}

const pemPair = () =>
  crypto.generateKeyPairSync('ec', {
    namedCurve: 'P-256',
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });

module.exports = {
  '300,000 SHA-1 ETags': times(300_000, () => crypto.createHash('sha1').update(small, 'utf8').digest('base64')),
  '300,000 one-shot SHA-256': times(300_000, () => crypto.hash('sha256', 'a short string')),
  'SHA-256 of 200 MB': times(200, () => crypto.createHash('sha256').update(large).digest()),
  '200,000 HMACs': times(200_000, () => crypto.createHmac('sha256', key).update('header.payload').digest('base64url')),
  '1,000,000 UUIDs': times(1_000_000, () => crypto.randomUUID().charCodeAt(20)),
  '300,000 random tokens': times(300_000, () => crypto.randomBytes(16).toString('hex')),
  '100,000 small AES-GCM messages': times(100_000, () => seal(small)),
  'AES-GCM of 300 MB': times(300, () => seal(large)),
  '2,000 ES256 signatures, from PEM': times(2000, ({ privateKey }) => crypto.sign('sha256', small, privateKey), pemPair),
  '30,000 tiny pbkdf2 jobs': jobs(30_000, () => new Promise((done) => crypto.pbkdf2('a', 'b', 1, 16, 'sha256', done))),
  '50,000 subtle.digest jobs': jobs(50_000, () => crypto.subtle.digest('SHA-256', small)),
  'pbkdf2, 600,000 rounds': () => crypto.pbkdf2Sync('password', 'salt', 600_000, 32, 'sha256'),
};
