// Decoders for the charsets other than UTF-8: ICU's, corrected where the Encoding Standard differs.
'use strict';
const { convert, open, translate } = binding('charsets');

/** @typedef {(input: ArrayBuffer | ArrayBufferView, stream: boolean) => string | undefined} Decode Undefined is a refusal. */

/** ICU's name for each multi-byte encoding. @type {Record<string, string>} */
const MULTI_BYTE = {
  'utf-16le': 'UTF-16LE',
  'utf-16be': 'UTF-16BE',
  gbk: 'gb18030',
  gb18030: 'gb18030',
  big5: 'Big5-HKSCS',
  'euc-jp': 'EUC-JP',
  'iso-2022-jp': 'ISO-2022-JP',
  shift_jis: 'Shift_JIS',
  'euc-kr': 'windows-949',
};

/** The characters, by byte, that are not ICU's. @type {Record<string, Record<number, string>>} */
const CORRECTIONS = {
  'koi8-u': { 0xae: '\u045e', 0xbe: '\u040e' },
  'windows-1253': { 0xaa: '\ufffd' },
  'windows-1255': { 0xca: '\u05ba' },
};

// ICU lacks it. These are its characters from 0xA1 up.
const LATIN_10 = 'ĄąŁ€„Š§š©Ș«Ź\xadźŻ°±ČłŽ”¶·žčș»ŒœŸżÀÁÂĂÄĆÆÇÈÉÊËÌÍÎÏĐŃÒÓÔŐÖŚŰÙÚÛÜĘȚßàáâăäćæçèéêëìíîïđńòóôőöśűùúûüęțÿ';

// IBM's tables move three control characters round.
/** @type {Record<string, string>} */
const SHIFT_JIS_CONTROLS = { '\x1c': '\x1a', '\x7f': '\x1c', '\x1a': '\x7f' };

/** @param {string} encoding @returns {string | undefined} The characters of the bytes from 0x80 up. */
function upperHalfOf(encoding) {
  const bytes = Uint8Array.from({ length: 0x80 }, (_, i) => 0x80 + i);
  if (encoding === 'x-user-defined') return String.fromCharCode(...Array.from(bytes, (byte) => 0xf700 + byte));
  if (encoding === 'iso-8859-16') return String.fromCharCode(...bytes.subarray(0, -LATIN_10.length)) + LATIN_10;
  const converter = open(encoding, false);
  if (!converter) return undefined;
  /** @type {string} */
  const known = convert(converter, bytes, false);
  // ICU gives private characters to the bytes that windows-874 leaves out.
  const table = encoding === 'windows-874' ? known.replace(/\p{Co}/gu, '\ufffd') : known;
  return Array.from(table, (character, i) => CORRECTIONS[encoding]?.[0x80 + i] ?? character).join('');
}

/** @param {Decode} decode @returns {Decode} It drops a byte order mark from the start of each stream. */
function withoutBom(decode) {
  let atStart = true;
  return (input, stream) => {
    const text = decode(input, stream);
    const skip = atStart && text?.[0] === '\ufeff';
    atStart = !stream || (atStart && !text);
    return skip ? text?.slice(1) : text;
  };
}

/** @param {string} encoding @param {boolean} fatal @param {boolean} ignoreBOM @returns {Decode | undefined} */
function decoderFor(encoding, fatal, ignoreBOM) {
  if (!(encoding in MULTI_BYTE)) {
    const table = upperHalfOf(encoding);
    return table === undefined ? undefined : (input) => translate(table, input, fatal);
  }
  const converter = open(MULTI_BYTE[encoding], fatal);
  if (!converter) return undefined;
  /** @type {Decode} */
  const decode = (input, stream) => convert(converter, input, stream);
  if (encoding === 'shift_jis') {
    return (input, stream) => decode(input, stream)?.replace(/[\x1a\x1c\x7f]/g, (control) => SHIFT_JIS_CONTROLS[control]);
  }
  return encoding.startsWith('utf-16') && !ignoreBOM ? withoutBom(decode) : decode;
}

module.exports = { decoderFor };
