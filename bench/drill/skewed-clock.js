// Loaded before a shop's process, to give it a machine whose clock is CLOCK_SKEW_MS off.
const skew = Number(process.env.CLOCK_SKEW_MS);
const trueNow = Date.now;

Date.now = () => trueNow() + skew;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], newTarget),
});
Object.defineProperty(performance, 'timeOrigin', { value: performance.timeOrigin + skew });
