// Controls for a component's uniforms, made from its declaration.

/** @import { Uniform } from "./codecs/growing/runtime/types.js" */

/** The order of the controls, and their words. */
const LABELS = new Map([
  ["quality", "Quality"],
  ["method", "Effort"],
  ["level", "Effort"],
  ["speed", "Speed"],
  ["lossless", "Lossless"],
  ["subsample", "Chroma subsampling"],
  ["sharp_yuv", "Sharp colour edges"],
  ["tiles", "Tiles, for faster display"],
  ["tune_ssim", "Tune for SSIM"],
  ["low_memory", "Use less memory"],
  ["progressive", "Progressive"],
  ["background_color_rgb", "Background"],
]);

/** @param {Uniform} uniform */
function control(uniform) {
  const label = document.createElement("label");
  const input = Object.assign(document.createElement("input"), { name: uniform.key, id: `uniform-${uniform.key}` });
  // Or the label would name the output, which comes first.
  label.htmlFor = input.id;
  label.append(LABELS.get(uniform.key) ?? uniform.key, input);
  if (uniform.kind === "flag") {
    Object.assign(input, { type: "checkbox", checked: Boolean(uniform.default) });
  } else if (uniform.kind === "bits") {
    Object.assign(input, { type: "color", value: `#${uniform.default.toString(16).padStart(6, "0")}` });
  } else {
    Object.assign(input, { type: "range", min: uniform.min, max: uniform.max, value: uniform.default });
    const output = Object.assign(document.createElement("output"), { ariaHidden: "true" });
    const show = () => (output.value = input.ariaValueText = uniform.key === "subsample" ? ["4:4:4", "4:2:2", "4:2:0"][input.valueAsNumber] : input.value);
    input.addEventListener("input", show);
    input.before(output);
    show();
  }
  return label;
}

/** @param {Uniform[]} uniforms */
export function controlsFor(uniforms) {
  const order = [...LABELS.keys()];
  // The limit changes nothing in the result.
  const settings = uniforms.filter(({ key }) => key !== "max_pixels");
  return settings.sort((a, b) => order.indexOf(a.key) - order.indexOf(b.key)).map(control);
}

/**
 * Reads the named inputs. An empty one is 0, and an invalid one is left out.
 * @param {HTMLElement} parent
 */
export function readSettings(parent) {
  const valueOf = (/** @type {HTMLInputElement} */ input) => (input.type === "checkbox" ? input.checked : Number(input.value.replace("#", "0x")));
  return Object.fromEntries([...parent.querySelectorAll("input")].filter(({ name, validity }) => name && validity.valid).map((input) => [input.name, valueOf(input)]));
}
