export function add(a, b) {
  return (a + b) | 0;
}
