// Finds the collection behind a memory leak, once the heap has been seen to grow.
'use strict';
const heap = binding('heap');
const { siteHere } = binding('doctor');

const SMALLEST_WATCHED = 16;
const MOST_WATCHED = 200;

/** @type {{ collection: WeakRef<any>, site: number, firstSize: number, growth: number }[]} */
let watched = [];
const known = new WeakSet();
let isWatching = false;
let isNoting = false;

/** @param {any} collection @returns {number} */
const sizeOf = (collection) => collection?.size ?? collection?.length ?? 0;

function liveBytes() {
  heap.collect();
  for (const each of watched) each.growth = Math.max(each.growth, sizeOf(each.collection.deref()) - each.firstSize);
  // One that was seen to grow is remembered, since the program's end may free it.
  watched = watched.filter(({ collection, growth }) => growth > 0 || collection.deref());
  return heap.statistics().heapSize;
}

/** @param {object} collection @param {number} size */
function note(collection, size) {
  if (isNoting || watched.length >= MOST_WATCHED || known.has(collection)) return;
  isNoting = true;
  known.add(collection);
  const site = siteHere();
  if (site) watched[watched.length] = { collection: new WeakRef(collection), site, firstSize: size, growth: 0 };
  isNoting = false;
}

/** Has the methods that add to a collection note who calls them, now and then. */
function watchCollections() {
  if (isWatching) return;
  isWatching = true;
  for (const [prototype, name] of /** @type {[any, string][]} */ ([
    [Map.prototype, 'set'],
    [Set.prototype, 'add'],
    [Array.prototype, 'push'],
    [Array.prototype, 'unshift'],
  ])) {
    const original = prototype[name];
    prototype[name] = /** @this {any} @param {unknown[]} args */ function (...args) {
      const result = Reflect.apply(original, this, args);
      const size = sizeOf(this);
      if (size >= SMALLEST_WATCHED && size % 8 === 0) note(this, size);
      return result;
    };
  }
}

/** @returns {number} 0 if no collection was seen to grow from one full collection to a later one. */
const siteOfFastestGrowing = () =>
  watched.reduce((best, each) => (each.growth > best.growth ? each : best), { site: 0, growth: 0 }).site;

module.exports = { liveBytes, siteOfFastestGrowing, watchCollections };
