// Controls for a component's uniforms, made from its declaration.

/** @import { Uniform } from "./codecs/components/runtime/types.js" */

/** The order of the controls, and their words. */
const LABELS = new Map([
  ["quality", "Quality"],
  ["method", "Effort"],
  ["level", "Effort"],
  ["subsample", "Chroma subsampling"],
  ["sharp_yuv", "Sharp colour edges"],
  ["low_memory", "Use less memory"],
  ["progressive", "Progressive"],
  ["background_color_rgb", "Background"],
]);

/** @param {Uniform} uniform */
function control(uniform) {
  const label = document.createElement("label");
  const input = Object.assign(document.createElement("input"), { name: uniform.key });
  label.append(LABELS.get(uniform.key) ?? uniform.key, input);
  if (uniform.kind === "flag") {
    Object.assign(input, { type: "checkbox", checked: Boolean(uniform.default) });
  } else if (uniform.kind === "bits") {
    Object.assign(input, { type: "color", value: `#${uniform.default.toString(16).padStart(6, "0")}` });
  } else {
    Object.assign(input, { type: "range", min: uniform.min, max: uniform.max, value: uniform.default });
    const output = document.createElement("output");
    const show = () => (output.value = uniform.key === "subsample" ? ["4:4:4", "4:2:2", "4:2:0"][input.valueAsNumber] : input.value);
    input.addEventListener("input", show);
    input.before(output);
    show();
  }
  return label;
}

/**
 * @param {HTMLElement} parent
 * @param {Uniform[]} uniforms
 */
export function showSettings(parent, uniforms) {
  const order = [...LABELS.keys()];
  // The limit changes nothing in the result.
  const settings = uniforms.filter(({ key }) => key !== "max_pixels");
  parent.replaceChildren(...settings.sort((a, b) => order.indexOf(a.key) - order.indexOf(b.key)).map(control));
}

/** @param {HTMLElement} parent */
export function readSettings(parent) {
  const valueOf = (/** @type {HTMLInputElement} */ input) => (input.type === "checkbox" ? input.checked : Number(input.value.replace("#", "0x")));
  return Object.fromEntries([...parent.querySelectorAll("input")].map((input) => [input.name, valueOf(input)]));
}
