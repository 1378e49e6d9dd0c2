// The labels of the Encoding Standard (https://encoding.spec.whatwg.org/#names-and-labels).
'use strict';

/** @param {number} part @param {string} others */
const iso = (part, others) => `iso8859-${part} iso8859${part} ${others}`;
/** @param {number} part @param {string} others */
const registeredIso = (part, others) => iso(part, `iso_8859-${part} ${others}`);
/** @param {number} page */
const windows = (page, others = '') => `cp${page} x-cp${page} ${others}`;

/** Each encoding's labels besides its name. @type {Record<string, string>} */
const LABELS = {
  'utf-8': 'unicode-1-1-utf-8 unicode11utf8 unicode20utf8 utf8 x-unicode20utf8',
  'utf-16be': 'unicodefffe',
  'utf-16le': 'csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16',
  ibm866: '866 cp866 csibm866',
  'iso-8859-2': registeredIso(2, 'csisolatin2 iso-ir-101 iso_8859-2:1987 l2 latin2'),
  'iso-8859-3': registeredIso(3, 'csisolatin3 iso-ir-109 iso_8859-3:1988 l3 latin3'),
  'iso-8859-4': registeredIso(4, 'csisolatin4 iso-ir-110 iso_8859-4:1988 l4 latin4'),
  'iso-8859-5': registeredIso(5, 'csisolatincyrillic cyrillic iso-ir-144 iso_8859-5:1988'),
  'iso-8859-6': registeredIso(
    6,
    'arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 iso-8859-6-e iso-8859-6-i iso-ir-127 iso_8859-6:1987',
  ),
  'iso-8859-7': registeredIso(7, 'csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 iso_8859-7:1987 sun_eu_greek'),
  'iso-8859-8': registeredIso(8, 'csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 iso_8859-8:1988 visual'),
  'iso-8859-8-i': 'csiso88598i logical',
  'iso-8859-10': iso(10, 'csisolatin6 iso-ir-157 l6 latin6'),
  'iso-8859-13': iso(13, ''),
  'iso-8859-14': iso(14, ''),
  'iso-8859-15': registeredIso(15, 'csisolatin9 l9'),
  'iso-8859-16': '',
  'koi8-r': 'cskoi8r koi koi8 koi8_r',
  'koi8-u': 'koi8-ru',
  macintosh: 'csmacintosh mac x-mac-roman',
  'windows-874': iso(11, 'dos-874 iso-8859-11 tis-620'),
  'windows-1250': windows(1250),
  'windows-1251': windows(1251),
  'windows-1252': windows(
    1252,
    registeredIso(1, 'ansi_x3.4-1968 ascii cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso_8859-1:1987 l1 latin1 us-ascii'),
  ),
  'windows-1253': windows(1253),
  'windows-1254': windows(1254, registeredIso(9, 'csisolatin5 iso-8859-9 iso-ir-148 iso_8859-9:1989 l5 latin5')),
  'windows-1255': windows(1255),
  'windows-1256': windows(1256),
  'windows-1257': windows(1257),
  'windows-1258': windows(1258),
  'x-mac-cyrillic': 'x-mac-ukrainian',
  'x-user-defined': '',
  gbk: 'chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58 x-gbk',
  gb18030: '',
  big5: 'big5-hkscs cn-big5 csbig5 x-x-big5',
  'euc-jp': 'cseucpkdfmtjapanese x-euc-jp',
  'iso-2022-jp': 'csiso2022jp',
  shift_jis: 'csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis',
  'euc-kr': 'cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 windows-949',
};

/** @type {Map<string, string>} */
const names = new Map();
for (const [name, labels] of Object.entries(LABELS)) {
  for (const label of [name, ...labels.split(' ').filter(Boolean)]) names.set(label, name);
}

/** @param {string} label @returns {string | undefined} The name of its encoding. */
function encodingOfLabel(label) {
  const word = /^[\t\n\f\r ]*([!-~]+)[\t\n\f\r ]*$/.exec(label)?.[1];
  return word && names.get(word.toLowerCase());
}

module.exports = { encodingOfLabel };
