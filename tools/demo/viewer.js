// The two pictures: their frame, the divider between them, and panning.

import { element, input, pointAt } from "./dom.js";

/** The percent by which an arrow key moves the divider. A drag is finer. */
const KEY_STEP = 5;
const ARROWS = new Map([["ArrowLeft", -1], ["ArrowDown", -1], ["ArrowRight", 1], ["ArrowUp", 1]]);

const stage = element("stage"), view = element("view"), split = input("split");

/**
 * Both sides take this size, so that they line up when the result is resized or cropped.
 * @param {{width: number, height: number}} size
 */
export function frame({ width, height }) {
  stage.style.setProperty("--width", String(width));
  stage.style.setProperty("--height", String(height));
}

/**
 * An `<img>` applies a colour profile for the screen that it is on, where a canvas would clip to sRGB.
 * @param {"original" | "result"} side
 * @param {Blob} [blob]
 */
export const showPicture = (side, blob) => pointAt(element(side), "src", blob);

const showSplit = () => stage.style.setProperty("--split", split.value);

split.addEventListener("input", showSplit);
split.addEventListener("keydown", (event) => {
  const direction = ARROWS.get(event.key);
  if (!direction) return;
  event.preventDefault();
  split.valueAsNumber += direction * KEY_STEP;
  showSplit();
});

view.addEventListener("scroll", () => stage.style.setProperty("--scroll", `${view.scrollLeft}px`));
// A finger and the keys scroll by themselves.
view.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY, target }) => {
  if (pointerType === "mouse" && buttons === 1 && target !== view) view.scrollBy(-movementX, -movementY);
});
input("zoom").addEventListener("change", () => view.scrollTo((view.scrollWidth - view.clientWidth) / 2, (view.scrollHeight - view.clientHeight) / 2));
