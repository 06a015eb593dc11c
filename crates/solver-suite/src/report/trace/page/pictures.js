// Paints the pictures of a large grid from their shades, of which there is one byte for each pixel.

/** @typedef {[number, number, number]} Colour */

/** Colours at even steps from shade 0 to shade 255. Each is lighter than the one before.
 * @type {Record<string, Colour[]>} */
const PALETTES = {
  grey: [[0, 0, 0], [255, 255, 255]],
  heat: [[8, 8, 40], [70, 30, 130], [190, 50, 90], [250, 140, 30], [255, 250, 160]],
};

/** @param {Colour[]} palette @param {number} shade @returns {number[]} */
function colourOf(palette, shade) {
  const place = (shade / 255) * (palette.length - 1);
  const below = palette[Math.floor(place)];
  const above = palette[Math.ceil(place)];
  return below.map((channel, index) => Math.round(channel + (place % 1) * (above[index] - channel)));
}

/** @param {HTMLCanvasElement} canvas */
function paint(canvas) {
  const palette = PALETTES[canvas.dataset.palette];
  const colours = Array.from({ length: 256 }, (_, shade) => [...colourOf(palette, shade), 255]);
  const shades = atob(canvas.dataset.shades);
  const image = new ImageData(canvas.width, canvas.height);
  for (let pixel = 0; pixel < shades.length; pixel++) {
    image.data.set(colours[shades.charCodeAt(pixel)], 4 * pixel);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

for (const canvas of document.querySelectorAll("canvas")) {
  paint(canvas);
}
for (const swatch of document.querySelectorAll(".swatch")) {
  swatch.style.background = `rgb(${colourOf(PALETTES.heat, Number(swatch.dataset.shade))})`;
}
