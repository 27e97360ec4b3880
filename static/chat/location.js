import { strings } from "./dom.js";

const MINUTE = 60_000;

/**
 * Ask the browser where the visitor is, to about 100 m. A failure's message is for the visitor.
 * @returns {Promise<{ latitude: number, longitude: number }>}
 */
export function locate() {
  const rounded = (/** @type {number} */ degrees) => Number(degrees.toFixed(3));
  return new Promise((resolve, reject) => {
    navigator.geolocation.getCurrentPosition(
      ({ coords }) =>
        resolve({ latitude: rounded(coords.latitude), longitude: rounded(coords.longitude) }),
      ({ code, PERMISSION_DENIED }) =>
        reject(
          new Error(code === PERMISSION_DENIED ? strings.locationDenied : strings.locationFailed),
        ),
      { maximumAge: MINUTE, timeout: MINUTE / 4 },
    );
  });
}
