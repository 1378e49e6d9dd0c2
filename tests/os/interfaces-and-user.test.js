const assert = require('node:assert');
const os = require('node:os');

for (const { address, cidr, mac, family } of Object.values(os.networkInterfaces()).flat()) {
  assert.strictEqual(`IPv${require('node:net').isIP(address)}`, family);
  assert(cidr.startsWith(`${address}/`));
  assert.match(mac, /^(\w\w:){5}\w\w$/);
}
assert.strictEqual(os.userInfo().uid, process.geteuid());
assert.strictEqual(os.userInfo({ encoding: 'buffer' }).username.toString(), os.userInfo().username);
assert(os.availableParallelism() <= os.cpus().length);

os.setPriority(19);
assert.strictEqual(os.getPriority(), 19);
assert.throws(() => os.getPriority(-1), { name: 'SystemError', code: 'ERR_SYSTEM_ERROR' });
