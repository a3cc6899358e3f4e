// Paints the picture that the page opens with: ridges at dusk.

const WIDTH = 1200, HEIGHT = 900;

/** @returns {Promise<File>} */
export async function paintSample() {
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let seed = 11;
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;

  /**
   * @param {CanvasGradient} gradient
   * @param {string[]} colours
   */
  function use(gradient, colours) {
    colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
    context.fillStyle = gradient;
  }

  use(context.createLinearGradient(0, 0, 0, 520), ["#141a4a", "#4b3a8c", "#d9688a", "#ffc77a"]);
  context.fillRect(0, 0, WIDTH, HEIGHT);
  for (let star = 0; star < 300; star++) {
    const y = 260 * random() ** 2;
    context.fillStyle = `rgb(255 255 255 / ${random() * (1 - y / 260)})`;
    context.fillRect(WIDTH * random(), y, 2, 2);
  }
  use(context.createRadialGradient(600, 340, 70, 600, 340, 380), ["#ffd9a099", "#ff9a7a22", "#ff9a7a00"]);
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.fillStyle = "#fff1cf";
  context.arc(600, 340, 84, 0, 2 * Math.PI);
  context.fill();

  for (let ridge = 0; ridge < 6; ridge++) {
    const level = 440 + 72 * ridge;
    // Each pass puts a point between every two, and moves it by less.
    let heights = [0, 0, 0, 0].map(() => level + 110 * (random() - 0.5));
    for (let roughness = 130; heights.length < 600; roughness *= 0.56) {
      heights = heights.flatMap((y, at, all) => (at ? [(y + all[at - 1]) / 2 + roughness * (random() - 0.5), y] : y));
    }
    const shade = (/** @type {number} */ mist) => `hsl(${325 - 17 * ridge + 2 * mist} ${42 + mist}% ${52 - 9 * ridge + mist}%)`;
    use(context.createLinearGradient(0, level - 50, 0, level + 130), [shade(0), shade(14 - 2 * ridge)]);
    context.beginPath();
    heights.forEach((y, at) => context.lineTo((WIDTH * at) / (heights.length - 1), y));
    context.lineTo(WIDTH, HEIGHT);
    context.lineTo(0, HEIGHT);
    context.fill();
  }
  return new File([await canvas.convertToBlob()], "ridges.png");
}
