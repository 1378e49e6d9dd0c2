'use strict';
const assert = require('node:assert');
const net = require('node:net');

assert.deepStrictEqual(
  ['1.2.3.4', '::1', 'fe80::1%eth0', '01.2.3.4', '1.2.3.4%a', '::1%', '::1\0', ''].map(net.isIP),
  [4, 6, 6, 0, 0, 0, 0, 0],
);

const list = new net.BlockList();
list.addSubnet('10.1.0.0', 16);
list.addRange('::5', '::9', 'ipv6');
assert.ok(list.check('10.1.255.1') && list.check('::ffff:10.1.0.1', 'ipv6') && list.check('::9', 'ipv6'));
assert.ok(!list.check('10.2.0.0') && !list.check('::a', 'ipv6'));
assert.deepStrictEqual(list.rules.sort(), ['Range: IPv6 ::5-::9', 'Subnet: IPv4 10.1.0.0/16']);
assert.deepStrictEqual(net.SocketAddress.parse('[0::1]:80').toJSON(), {
  address: '::1',
  port: 80,
  family: 'ipv6',
  flowlabel: 0,
});
