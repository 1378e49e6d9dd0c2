import { chunk } from 'lodash-es';

console.log(chunk([1, 2, 3], 2).length);
