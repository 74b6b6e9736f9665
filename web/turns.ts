// Letting the event loop turn.

/** How long scripts may keep the event loop waiting. */
export const SLICE_MS = 10;

/**
 * Cloudflare's runtime runs no timer while messages keep coming. It also cancels a request's
 * pending work as the request ends, so one request must never wait for what another started.
 */
export const IS_WORKERD = globalThis.navigator?.userAgent === "Cloudflare-Workers";

/** In a browser a timer would be clamped to 4 ms, and to a second in a background tab. */
export function nextTurn(): Promise<void> {
  if (IS_WORKERD) return new Promise((resolve) => setTimeout(resolve, 1));
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
