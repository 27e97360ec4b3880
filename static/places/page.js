// The map of the list or of a place's page. Its pins are the elements that carry coordinates.
import { drawMap } from "./map.js";

const element = document.getElementById("map");
const places = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-latitude]")]);

if (element) {
  const { markers } = await drawMap(
    element,
    places.map(({ dataset }) => ({
      name: dataset.name ?? "",
      url: dataset.url,
      latitude: Number(dataset.latitude),
      longitude: Number(dataset.longitude),
    })),
  );
  places.forEach((place, index) => {
    for (const type of ["pointerenter", "pointerleave"]) {
      place.addEventListener(type, () => {
        const isChosen = type === "pointerenter";
        markers[index].setZIndexOffset(isChosen ? 1000 : 0);
        markers[index].getElement().classList.toggle("is-chosen", isChosen);
      });
    }
  });
}
