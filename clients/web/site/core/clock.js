// The server's time. It rests on `Date.now`, which unlike `performance.now` runs on while the device sleeps.

let offset = 0;
let drift = Date.now() - performance.now();

export const serverNow = () => Date.now() + offset;

/** The server said `now` between `sent` and this moment. An offset that agrees with that is kept, so clocks stay steady.
 * @param {number} now @param {number} sent */
export function measure(now, sent) {
  const least = now - Date.now();
  const most = now - sent;
  if (offset < least || offset > most) offset = (least + most) / 2;
}

/** A message that nobody asked for still shows how late it is at least. @param {number} now */
export function catchUp(now) {
  offset = Math.max(offset, now - Date.now());
}

/** Whether the device has slept, or had its clock set, since the last call. */
export function jumped() {
  const before = drift;
  drift = Date.now() - performance.now();
  return Math.abs(drift - before) > 500;
}
