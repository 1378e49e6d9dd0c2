/// <reference path="loop.d.ts" />
/// <reference path="pool.d.ts" />
