// Finds the collection behind a memory leak, once the heap has been seen to grow.
'use strict';
const heap = binding('heap');
const { siteHere } = binding('doctor');

const SMALLEST_WATCHED = 16;
const MOST_WATCHED = 200;

/** @type {{ collection: WeakRef<any>, site: number, firstSize: number }[]} */
let watched = [];
const known = new WeakSet();
let isWatching = false;
let isNoting = false;

/** @param {any} collection @returns {number} */
const sizeOf = (collection) => collection?.size ?? collection?.length ?? 0;

function liveBytes() {
  heap.collect();
  watched = watched.filter(({ collection }) => collection.deref());
  return heap.statistics().heapSize;
}

/** @param {object} collection @param {number} size */
function note(collection, size) {
  if (isNoting || watched.length >= MOST_WATCHED || known.has(collection)) return;
  isNoting = true;
  known.add(collection);
  const site = siteHere();
  if (site) watched[watched.length] = { collection: new WeakRef(collection), site, firstSize: size };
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

/** @returns {number} 0 if no collection that is still alive has grown. */
function siteOfFastestGrowing() {
  liveBytes();
  let best = { site: 0, growth: 0 };
  for (const { collection, site, firstSize } of watched) {
    const growth = sizeOf(collection.deref()) - firstSize;
    if (growth > best.growth) best = { site, growth };
  }
  return best.site;
}

module.exports = { liveBytes, siteOfFastestGrowing, watchCollections };
