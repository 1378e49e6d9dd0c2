import { add } from './arithmetic.mjs';
import * as arithmetic from './arithmetic.mjs';

function localAdd(a, b) {
  return (a + b) | 0;
}

export function local(count) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum = localAdd(sum, i);
  return sum;
}

export function imported(count) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum = add(sum, i);
  return sum;
}

export function throughNamespace(count) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum = arithmetic.add(sum, i);
  return sum;
}
