// The shapes of DNS records, from the fields that formats/dns.c reads.
'use strict';

/** @typedef {[type: number, ttl: number, ...fields: any[]]} Answer */

/** @param {string} names @returns {(fields: any[]) => Record<string, any>} */
const named = (names) => (fields) => Object.fromEntries(names.split(' ').map((name, i) => [name, fields[i]]));

/** @param {any[]} fields */
const first = (fields) => fields[0];

/** @param {any[]} fields */
function tlsa([certUsage, selector, match, hex]) {
  return { certUsage, selector, match, data: /** @type {any} */ (Uint8Array).fromHex(hex).buffer };
}

/**
 * By the name that `resolve` takes. `method` follows "resolve" in a method's name.
 * @type {Record<string, { type: number, method: string, shape?: (fields: any[]) => any }>}
 */
const RECORDS = {
  A: { type: 1, method: '4', shape: first },
  AAAA: { type: 28, method: '6', shape: first },
  ANY: { type: 255, method: 'Any' },
  CAA: { type: 257, method: 'Caa', shape: ([critical, tag, value]) => ({ critical, type: 'CAA', [tag]: value }) },
  CNAME: { type: 5, method: 'Cname', shape: first },
  MX: { type: 15, method: 'Mx', shape: ([priority, exchange]) => ({ exchange, priority, type: 'MX' }) },
  NAPTR: {
    type: 35,
    method: 'Naptr',
    shape: ([order, preference, ...texts]) => ({ ...named('flags service regexp replacement')(texts), order, preference }),
  },
  NS: { type: 2, method: 'Ns', shape: first },
  PTR: { type: 12, method: 'Ptr', shape: first },
  SOA: { type: 6, method: 'Soa', shape: named('nsname hostmaster serial refresh retry expire minttl') },
  SRV: { type: 33, method: 'Srv', shape: ([priority, weight, port, name]) => ({ name, port, priority, weight, type: 'SRV' }) },
  TLSA: { type: 52, method: 'Tlsa', shape: tlsa },
  TXT: { type: 16, method: 'Txt', shape: (fields) => fields },
};

/** @param {string} name */
const isAddress = (name) => name === 'A' || name === 'AAAA';

/** @param {Answer} answer As `resolveAny` gives it. */
function withType([type, ttl, ...fields]) {
  const name = /** @type {string} */ (Object.keys(RECORDS).find((key) => RECORDS[key].type === type));
  const value = RECORDS[name].shape?.(fields);
  if (isAddress(name)) return { address: value, ttl, type: name };
  return { ...(name === 'TXT' ? { entries: value } : typeof value === 'string' ? { value } : value), type: name };
}

/**
 * @param {string} name A key of RECORDS. @param {Answer[]} answers @param {boolean} wantsTtl
 * @returns {unknown} Undefined if no answer is of that type.
 */
function shapeAnswers(name, answers, wantsTtl) {
  const { type, shape } = RECORDS[name];
  const wanted = shape ? answers.filter((answer) => answer[0] === type) : answers;
  if (wanted.length === 0) return undefined;
  if (!shape) return wanted.map(withType);
  if (wantsTtl && isAddress(name)) return wanted.map(([, ttl, address]) => ({ address, ttl }));
  const records = wanted.map((answer) => shape(answer.slice(2)));
  return name === 'SOA' ? records[0] : records;
}

module.exports = { RECORDS, shapeAnswers };
