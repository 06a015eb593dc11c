//! The patterns that are kept out of tuning.

use libm::{atan2, cos, exp, hypot, log, pow, sin};

use super::pattern::{Pattern, pattern};
use super::shapes::{
    band, bayer, digit_sum, escape, fractal, modulo, nearest, noise, radius, triangle, value_noise,
};

/// The patterns on which `tiled` is only judged. Nothing may be chosen by looking at them.
pub const SET_ASIDE: &[Pattern] = &[
    // These are sums and products of sines.
    pattern("sine-product-7-13", |x, y, _| 5.0 + 5.0 * sin(x / 7.0) * cos(y / 13.0)),
    pattern("wavy-furrows", |x, y, _| 5.0 + 5.0 * sin(x / 4.0 + 2.0 * sin(y / 11.0))),
    pattern("fine-plaid", |x, y, _| 5.0 + 3.0 * sin(x / 2.0) + 2.0 * cos(y / 3.0)),
    pattern("nested-sines", |x, y, _| 5.0 + 5.0 * sin(2.0 * sin(x / 12.0) + 2.0 * cos(y / 9.0))),
    // These are chirps, ripples, rings and spirals.
    pattern("hyperbolic-chirp", |x, y, s| 5.0 + 5.0 * sin(x * y / (3.0 * s))),
    pattern("damped-ripples", |x, y, s| {
        5.0 + 5.0 * cos(radius(x, y, s) / 3.0) * exp(-2.0 * radius(x, y, s) / s)
    }),
    pattern("square-rings", |x, y, s| {
        modulo((x - s / 2.0).abs().max((y - s / 2.0).abs()) / 2.0, 10.0)
    }),
    pattern("log-spiral", |x, y, s| {
        5.0 + 5.0 * sin(8.0 * log(1.0 + radius(x, y, s)) + 2.0 * atan2(y - s / 2.0, x - s / 2.0))
    }),
    // These are saws, triangle waves and staircases.
    pattern("saw-product", |x, y, _| modulo(x, 20.0) * modulo(y, 16.0) / 29.0),
    pattern("chevrons", |x, y, _| 10.0 * triangle(y + 15.0 * triangle(x, 30.0), 28.0)),
    pattern("saw-and-triangle", |x, y, _| modulo(x, 25.0) / 5.0 + 5.0 * triangle(y, 12.0)),
    pattern("diamond-waves", |x, y, s| {
        10.0 * triangle((x - s / 2.0).abs() + (y - s / 2.0).abs(), 50.0)
    }),
    // These are solids and ramps.
    pattern("small-pyramids", |x, y, _| 10.0 * triangle(x, 20.0).min(triangle(y, 20.0))),
    pattern("small-bells", |x, y, _| {
        10.0 * exp(-pow(radius(modulo(x, 16.0), modulo(y, 16.0), 16.0), 2.0) / 30.0)
    }),
    pattern("bowl", |x, y, s| 20.0 * pow(radius(x, y, s) / s, 2.0)),
    pattern("twisted-ramp", |x, y, s| 10.0 * x * y / (s * s)),
    // These are smooth, fractal and ridged noise.
    pattern("value-noise-4", |x, y, _| 10.0 * value_noise(x, y, 4.0, 1)),
    pattern("value-noise-50", |x, y, _| 10.0 * value_noise(x, y, 50.0, 4)),
    pattern("ridges", |x, y, _| 10.0 * triangle(value_noise(x, y, 24.0, 7), 1.0)),
    pattern("wood-grain", |x, y, _| modulo(40.0 * value_noise(x, y / 4.0, 30.0, 10), 10.0)),
    // These are Voronoi distances and cells.
    pattern("voronoi-pits-12", |x, y, _| 11.0 * nearest(x, y, 12.0, 13).0),
    pattern("voronoi-domes", |x, y, s| 10.0 - 14.0 * pow(nearest(x, y, s / 6.0, 16).0, 2.0)),
    // These are formulas on whole numbers.
    pattern("xor-mod-10", |x, y, _| f64::from((x as u32 ^ y as u32) % 10)),
    pattern("times-table", |x, y, _| modulo(x * y, 10.0)),
    pattern("xor-popcount", |x, y, _| f64::from((x as u32 ^ y as u32).count_ones())),
    pattern("digit-sums", |x, y, _| modulo(digit_sum(x, 10.0) + digit_sum(y, 10.0), 10.0)),
    // These are escape counts.
    pattern("mandelbrot", |x, y, s| {
        escape((0.0, 0.0), (3.0 * x / s - 2.0, 3.0 * y / s - 1.5), 27) / 3.0
    }),
    pattern("seahorse-valley", |x, y, s| {
        escape((0.0, 0.0), (0.1 * x / s - 0.8, 0.1 * y / s + 0.1), 80) / 8.0
    }),
    // These are wallpapers.
    pattern("diagonal-stripes", |x, y, _| 3.0 * modulo(band(x + y, 4.0), 4.0)),
    pattern("shaded-bricks", |x, y, _| {
        10.0 * noise(band(x + 4.0 * band(y, 4.0), 8.0), band(y, 4.0), 19)
    }),
    pattern("graph-paper", |x, y, _| if x % 10.0 == 0.0 || y % 10.0 == 0.0 { 9.0 } else { 0.0 }),
    pattern("small-checks", |x, y, _| 4.0 * modulo(band(x, 2.0) + band(y, 2.0), 3.0)),
    // These are dithered gradients.
    pattern("ordered-waves", |x, y, _| 4.5 + 4.5 * sin(x / 25.0) * cos(y / 18.0) + bayer(x, y)),
    pattern("two-level-stipple", |x, y, s| if noise(x, y, 24) < y / s { 9.0 } else { 0.0 }),
    // These are slopes with a little noise.
    pattern("rough-ramp", |x, y, s| 8.0 * y / s + 2.0 * noise(x, y, 27)),
    pattern("rough-ripples", |x, y, _| 4.5 + 4.5 * sin(hypot(x, y) / 10.0) + noise(x, y, 31)),
    // These are mixtures.
    pattern("hills-in-stripes", |x, y, s| {
        if radius(x, y, s) < s / 3.0 { 10.0 * value_noise(x, y, 12.0, 33) } else { 2.0 * (y % 5.0) }
    }),
    pattern("rings-above-clouds", |x, y, s| {
        10.0 * if y < s / 2.0 { triangle(hypot(x, y), 25.0) } else { fractal(x, y, 24.0, 35) }
    }),
];
