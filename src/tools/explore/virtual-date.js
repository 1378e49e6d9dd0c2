// Makes Date tell the loop's time instead of the system's.
'use strict';
const { wallTime } = binding('runtime');

const now = () => Math.floor(wallTime());
const SystemDate = Date;

const VirtualDate = new Proxy(SystemDate, {
  apply: () => new SystemDate(now()).toString(),
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
});
SystemDate.now = now;
globalThis.Date = SystemDate.prototype.constructor = VirtualDate;

// Given no date, these format the present.
const { prototype } = Intl.DateTimeFormat;
const { formatToParts } = prototype;
const boundFormat = /** @type {() => Function} */ (Object.getOwnPropertyDescriptor(prototype, 'format')?.get);
prototype.formatToParts = function (date = now()) {
  return formatToParts.call(this, date);
};
Object.defineProperty(prototype, 'format', {
  get() {
    const format = boundFormat.call(this);
    return (date = now()) => format(date);
  },
});
