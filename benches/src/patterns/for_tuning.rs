//! The patterns on which values may be chosen.

use libm::{atan2, cos, exp, hypot, pow, sin};

use super::pattern::{Pattern, pattern};
use super::shapes::{
    band, bayer, digit_sum, escape, fractal, gcd, modulo, nearest, noise, radius, triangle,
    value_noise,
};

/// The patterns on which `tiled` is tuned, grouped by kind.
pub const FOR_TUNING: &[Pattern] = &[
    // These are sums and products of sines.
    pattern("egg-box-3", |x, y, _| 5.0 + 5.0 * sin(x / 3.0) * sin(y / 3.0)),
    pattern("egg-box-4", |x, y, _| 5.0 + 5.0 * sin(x / 4.0) * sin(y / 4.0)),
    pattern("egg-box-5", |x, y, _| 5.0 + 5.0 * sin(x / 5.0) * sin(y / 5.0)),
    pattern("sine-sum-8", |x, y, _| 5.0 + 2.5 * sin(x / 8.0) + 2.5 * sin(y / 8.0)),
    pattern("slanted-swell", |x, y, _| 5.0 + 5.0 * sin((2.0 * x + y) / 15.0)),
    pattern("three-waves", |x, y, _| {
        5.0 + 1.7 * (sin(x / 5.0) + sin((x + y) / 9.0) + sin(y / 14.0))
    }),
    pattern("broad-hills", |x, y, s| 5.0 + 5.0 * sin(12.0 * x / s) * cos(9.0 * y / s)),
    pattern("quilt", |x, y, _| 10.0 * (sin(x / 10.0) * sin(y / 10.0)).abs()),
    pattern("plasma", |x, y, _| {
        5.0 + 1.7 * (sin(x / 16.0) + sin(y / 8.0) + sin(hypot(x, y) / 8.0))
    }),
    pattern("diagonal-plaid", |x, y, _| 5.0 + 2.5 * sin((x + y) / 6.0) + 2.5 * sin((x - y) / 4.0)),
    pattern("beats", |x, y, _| 5.0 + 2.5 * (sin(x / 3.0) + sin(x / 3.5)) * cos(y / 20.0)),
    // These are chirps, ripples, rings and spirals.
    pattern("chirp", |x, y, s| 5.0 + 5.0 * sin(x * x / (2.0 * s) + y / 20.0)),
    pattern("zone-plate", |x, y, s| 5.0 + 5.0 * cos(pow(radius(x, y, s), 2.0) / s)),
    pattern("ripples-5", |x, y, s| 5.0 + 5.0 * cos(radius(x, y, s) / 5.0)),
    pattern("two-sources", |x, y, s| {
        5.0 + 2.5 * (sin(hypot(x - s / 3.0, y) / 4.0) + sin(hypot(x - s, y - s / 2.0) / 4.0))
    }),
    pattern("saw-rings", |x, y, s| modulo(radius(x, y, s) / 3.0, 10.0)),
    pattern("oval-rings", |x, y, s| 10.0 * triangle(hypot(x - s / 2.0, 2.0 * y - s), 60.0)),
    pattern("three-arm-spiral", |x, y, s| {
        5.0 + 5.0 * sin(radius(x, y, s) / 6.0 + 3.0 * atan2(y - s / 2.0, x - s / 2.0))
    }),
    pattern("sunburst", |x, y, s| 5.0 + 5.0 * sin(12.0 * atan2(y - s / 2.0, x - s / 2.0))),
    // These are saws, triangle waves and staircases.
    pattern("sawtooth-14-6", |x, y, _| (modulo(x, 14.0) + modulo(y, 6.0)) / 2.0),
    pattern("diagonal-saw", |x, y, _| modulo(x + y, 10.0)),
    pattern("slanted-saw", |x, y, _| modulo((x + 3.0 * y) / 7.0, 10.0)),
    pattern("triangle-sum", |x, y, _| 5.0 * triangle(x, 24.0) + 5.0 * triangle(y, 36.0)),
    pattern("diagonal-roofs", |x, y, _| 10.0 * triangle(x - y, 40.0)),
    pattern("block-stairs", |x, y, _| modulo(band(x, 4.0) + band(y, 4.0), 10.0)),
    pattern("column-stairs", |x, _, _| modulo(band(x, 3.0), 10.0)),
    pattern("triangle-product", |x, y, _| 10.0 * triangle(x, 18.0) * triangle(y, 18.0)),
    pattern("ziggurats", |x, y, _| {
        2.0 * band(15.0 * triangle(x, 30.0).min(triangle(y, 30.0)), 3.0)
    }),
    // These are solids and ramps.
    pattern("pyramid", |x, y, s| 20.0 * x.min(y).min(s - x).min(s - y) / s),
    pattern("cone", |x, y, s| 10.0 - 16.0 * radius(x, y, s) / s),
    pattern("small-cones", |x, y, _| 10.0 - 0.6 * radius(modulo(x, 25.0), modulo(y, 25.0), 25.0)),
    pattern("bell", |x, y, s| 10.0 * exp(-pow(3.0 * radius(x, y, s) / s, 2.0))),
    pattern("crater", |x, y, s| 10.0 * exp(-pow(7.0 * radius(x, y, s) / s - 2.0, 2.0))),
    pattern("saddle", |x, y, s| 5.0 + 20.0 * (pow(x / s - 0.5, 2.0) - pow(y / s - 0.5, 2.0))),
    pattern("level-ramp", |x, _, s| 10.0 * x / s),
    pattern("slanted-ramp", |x, y, s| (7.0 * x + 3.0 * y) / s),
    pattern("small-craters", |x, y, _| {
        10.0 - (radius(modulo(x, 32.0), modulo(y, 32.0), 32.0) - 10.0).abs()
    }),
    pattern("winding-valley", |x, y, s| 16.0 * (y / s - 0.5 - 0.2 * sin(10.0 * x / s)).abs()),
    // These are smooth, fractal and ridged noise.
    pattern("value-noise-10", |x, y, _| 10.0 * value_noise(x, y, 10.0, 2)),
    pattern("value-noise-20", |x, y, _| 10.0 * value_noise(x, y, 20.0, 3)),
    pattern("clouds", |x, y, _| 16.0 * fractal(x, y, 32.0, 5) - 3.0),
    pattern("continents", |x, y, s| 18.0 * fractal(x, y, s / 4.0, 6) - 4.0),
    pattern("marble", |x, y, _| 5.0 + 5.0 * sin(x / 8.0 + 8.0 * fractal(x, y, 48.0, 8))),
    pattern("ridged-mountains", |x, y, _| 10.0 - 32.0 * (fractal(x, y, 64.0, 9) - 0.5).abs()),
    pattern("warped-noise", |x, y, _| 10.0 * value_noise(x + 10.0 * sin(y / 15.0), y, 16.0, 11)),
    pattern("streaks", |x, y, _| 10.0 * value_noise(x / 5.0, y, 6.0, 12)),
    // These are Voronoi distances and cells.
    pattern("voronoi-cells-9", |x, y, _| 10.0 * nearest(x, y, 9.0, 14).1),
    pattern("voronoi-peaks-30", |x, y, _| 10.0 - 11.0 * nearest(x, y, 30.0, 15).0),
    pattern("voronoi-rings", |x, y, _| modulo(25.0 * nearest(x, y, 50.0, 17).0, 10.0)),
    pattern("voronoi-cells-25", |x, y, _| 10.0 * nearest(x, y, 25.0, 18).1),
    // These are formulas on whole numbers.
    pattern("xor-texture", |x, y, _| f64::from((x as u32 ^ y as u32) % 64) / 6.4),
    pattern("and-mod-10", |x, y, _| f64::from((x as u32 & y as u32) % 10)),
    pattern("squares-mod-37", |x, y, _| modulo(x * x + y * y, 37.0) / 3.7),
    pattern("product-mod-101", |x, y, _| modulo(x * y, 101.0) / 10.1),
    pattern("gcd", |x, y, _| gcd(x + 1.0, y + 1.0) - 1.0),
    pattern("square-difference", |x, y, _| modulo(x * x - y * y, 13.0) / 1.3),
    pattern("sierpinski", |x, y, _| if x as u32 & y as u32 == 0 { 9.0 } else { 0.0 }),
    pattern("ternary-digit-sums", |x, y, _| (digit_sum(x, 3.0) + digit_sum(y, 3.0)) / 2.0),
    // These are escape counts.
    pattern("julia-bands", |x, y, s| {
        modulo(escape((3.0 * x / s - 1.5, 3.0 * y / s - 1.5), (-0.8, 0.156), 60), 10.0)
    }),
    pattern("julia-rabbit", |x, y, s| {
        escape((3.0 * x / s - 1.5, 3.0 * y / s - 1.5), (-0.123, 0.745), 20) / 2.0
    }),
    // These are wallpapers.
    pattern("checks-8", |x, y, _| 9.0 * modulo(band(x, 8.0) + band(y, 8.0), 2.0)),
    pattern("gingham", |x, y, _| 4.0 * (modulo(band(x, 5.0), 2.0) + modulo(band(y, 5.0), 2.0))),
    pattern("bricks", |x, y, _| {
        if y % 6.0 == 0.0 || (x + 6.0 * band(y, 6.0)) % 12.0 == 0.0 { 1.0 } else { 7.0 }
    }),
    pattern("polka-dots", |x, y, _| if radius(x % 12.0, y % 12.0, 12.0) < 4.0 { 8.0 } else { 2.0 }),
    pattern("argyle", |x, y, _| {
        3.0 * modulo(band(x + y, 10.0), 2.0) + 6.0 * modulo(band(x - y, 10.0), 2.0)
    }),
    pattern("basket-weave", |x, y, _| {
        2.0 * if (band(x, 5.0) + band(y, 5.0)) % 2.0 == 0.0 { x % 5.0 } else { y % 5.0 }
    }),
    pattern("mosaic-3", |x, y, _| 10.0 * noise(band(x, 3.0), band(y, 3.0), 20)),
    pattern("zigzag-stripes", |x, y, _| 2.0 * modulo(band(y + 8.0 * triangle(x, 16.0), 3.0), 5.0)),
    // These are dithered gradients.
    pattern("ordered-ramp", |x, y, s| 9.0 * x / s + bayer(x, y)),
    pattern("two-level-ordered-glow", |x, y, s| {
        if 1.5 * radius(x, y, s) / s < bayer(x, y) { 9.0 } else { 0.0 }
    }),
    pattern("random-ramp", |x, y, s| 4.5 * (x + y) / s + noise(x, y, 21)),
    pattern("random-hills", |x, y, _| 9.0 * value_noise(x, y, 40.0, 22) + noise(x, y, 23)),
    // These are slopes with a little noise.
    pattern("rough-cone", |x, y, s| 9.0 - 13.0 * radius(x, y, s) / s + 2.0 * noise(x, y, 25)),
    pattern("rough-waves", |x, y, _| {
        4.8 + 4.5 * sin(x / 9.0) * sin(y / 6.0) + 0.5 * noise(x, y, 26)
    }),
    pattern("speckled-ramp", |x, y, s| {
        if noise(x, y, 28) < 0.02 { 10.0 * noise(x, y, 29) } else { 10.0 * y / s }
    }),
    pattern("rough-roofs", |x, y, _| 9.0 * triangle(x + 2.0 * y, 70.0) + 1.5 * noise(x, y, 30)),
    // These are mixtures.
    pattern("waves-beside-stripes", |x, y, s| {
        if x < s / 2.0 { 5.0 + 5.0 * sin((x + y) / 7.0) } else { 3.0 * (band(y, 6.0) % 4.0) }
    }),
    pattern("noise-in-a-disc", |x, y, s| {
        if radius(x, y, s) < s / 4.0 { 10.0 * noise(x, y, 32) } else { 5.0 * (x + y) / s }
    }),
    pattern("waves-on-a-ramp", |x, y, s| 1.5 + 7.0 * x / s + 1.5 * sin(x / 4.0) * sin(y / 5.0)),
    pattern("patchwork", |x, y, _| {
        if value_noise(x, y, 40.0, 34) < 0.5 { (x / 2.0) % 10.0 } else { 10.0 * triangle(y, 26.0) }
    }),
];
