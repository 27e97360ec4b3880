// Maps for every page. Leaflet is fetched when the first one is drawn.

/** @typedef {{ name: string, url?: string, latitude: number, longitude: number }} Pin */

const STREET_ZOOM = 17;
const settings = JSON.parse(document.getElementById("map-settings")?.textContent ?? "null");
/** @type {Map<string, Promise<unknown>>} */
const files = new Map();

/**
 * Draw a map that shows all these pins.
 * @param {HTMLElement} element @param {Pin[]} pins
 */
export async function drawMap(element, pins) {
  const { L, map } = await emptyMap(element);
  const markers = pins.map((pin) => {
    const marker = newMarker(L, [pin.latitude, pin.longitude], {
      title: pin.name,
      keyboard: Boolean(pin.url),
      interactive: Boolean(pin.url),
    });
    if (pin.url) marker.bindPopup(link(pin.name, pin.url), { closeButton: false });
    return marker;
  });
  const group = L.featureGroup(markers);
  // More on the left, where the zoom buttons would cover a pin.
  map.fitBounds(group.getBounds(), {
    paddingTopLeft: [64, 36],
    paddingBottomRight: [36, 36],
    maxZoom: STREET_ZOOM,
  });
  group.addTo(map);
  return { map, markers };
}

/** A map with tiles and no view yet. @param {HTMLElement} element */
export async function emptyMap(element) {
  await Promise.all([settings.script, ...settings.styles].map(load));
  const L = Reflect.get(window, "L");
  const animates = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const map = L.map(element, {
    attributionControl: false,
    zoomControl: false,
    // The wheel and one finger scroll the page, which a map in its way would otherwise catch.
    scrollWheelZoom: false,
    dragging: matchMedia("(pointer: fine)").matches,
    fadeAnimation: animates,
    zoomAnimation: animates,
  });
  L.control.zoom({ zoomInTitle: settings.zoomIn, zoomOutTitle: settings.zoomOut }).addTo(map);
  L.control.attribution({ prefix: false }).addTo(map);
  L.tileLayer(settings.tiles, {
    attribution: link(settings.credit, settings.creditUrl).outerHTML,
    maxZoom: 19,
    // Our pages send no referrer to other sites, and OpenStreetMap refuses tiles without one.
    referrerPolicy: "strict-origin",
  }).addTo(map);
  return { L, map };
}

/** @param {any} L @param {number[]} point @param {object} options */
export function newMarker(L, point, options) {
  const icon = L.divIcon({
    className: "map-pin",
    iconSize: [28, 34],
    iconAnchor: [14, 34],
    popupAnchor: [0, -30],
  });
  return L.marker(point, { icon, riseOnHover: true, ...options });
}

/** Leaflet takes a string for HTML, and an element as it is. @param {string} text @param {string} href */
function link(text, href) {
  return Object.assign(document.createElement(href ? "a" : "span"), { textContent: text, href });
}

/** @param {string} url */
function load(url) {
  if (!files.has(url)) {
    const element = url.endsWith(".css")
      ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: url })
      : Object.assign(document.createElement("script"), { src: url });
    const loaded = new Promise((resolve, reject) => {
      element.onload = resolve;
      element.onerror = () => {
        files.delete(url); // so that the next try fetches it again
        element.remove();
        reject(new Error(`${url} did not load`));
      };
    });
    files.set(url, loaded);
    document.head.append(element);
  }
  return files.get(url);
}
