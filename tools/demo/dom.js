// The page's elements, by id.

export const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * Points an image or a link at a blob, or at nothing, and frees the one before.
 * @param {HTMLElement} target
 * @param {"src" | "href"} attribute
 * @param {Blob} [blob]
 */
export function pointAt(target, attribute, blob) {
  URL.revokeObjectURL(target.getAttribute(attribute) ?? "");
  if (blob) target.setAttribute(attribute, URL.createObjectURL(blob));
  else target.removeAttribute(attribute);
}
