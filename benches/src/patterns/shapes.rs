//! Small shapes from which the patterns are built.
//!
//! Transcendental functions come from `libm`, so that the grids are the same on every platform.

use libm::hypot;

/// The remainder of `value` from 0 up to `period`, even when `value` is negative.
pub(super) fn modulo(value: f64, period: f64) -> f64 {
    value.rem_euclid(period)
}

/// The number of the band of this width in which `value` lies.
pub(super) fn band(value: f64, width: f64) -> f64 {
    (value / width).floor()
}

/// A wave that climbs from 0 to 1 and falls back in each period.
pub(super) fn triangle(value: f64, period: f64) -> f64 {
    1.0 - (2.0 * modulo(value, period) / period - 1.0).abs()
}

/// The distance from the centre of a grid with this side.
pub(super) fn radius(x: f64, y: f64, side: f64) -> f64 {
    hypot(x - side / 2.0, y - side / 2.0)
}

/// A random number from 0 to 1 that depends only on the cell and the seed.
pub(super) fn noise(x: f64, y: f64, seed: u64) -> f64 {
    let mix = |bits: u64| {
        let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    let bits = mix(mix(mix(seed) ^ x as i64 as u64) ^ y as i64 as u64);
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

/// Smooth noise from 0 to 1 that joins random heights one wavelength apart.
pub(super) fn value_noise(x: f64, y: f64, wavelength: f64, seed: u64) -> f64 {
    let blend = |from: f64, to: f64, t: f64| from + (to - from) * t * t * (3.0 - 2.0 * t);
    let column = band(x, wavelength);
    let row = band(y, wavelength);
    let across = x / wavelength - column;
    let down = y / wavelength - row;
    let along = |row| blend(noise(column, row, seed), noise(column + 1.0, row, seed), across);
    blend(along(row), along(row + 1.0), down)
}

/// Noise from 0 to 1 in four octaves, each half as long and half as strong as the one before.
pub(super) fn fractal(x: f64, y: f64, wavelength: f64, seed: u64) -> f64 {
    let octave = |n: u64| {
        let scale = f64::from(1 << n);
        value_noise(x, y, wavelength / scale, 4 * seed + n) / scale
    };
    (0..4).map(octave).sum::<f64>() / 1.875
}

/// The distance, in spacings, to the nearest of some jittered points, and its random tag in 0 to 1.
pub(super) fn nearest(x: f64, y: f64, spacing: f64, seed: u64) -> (f64, f64) {
    let (x, y) = (x / spacing, y / spacing);
    let mut best = (f64::INFINITY, 0.0, 0.0);
    for row in [-1.0, 0.0, 1.0].map(|step| y.floor() + step) {
        for column in [-1.0, 0.0, 1.0].map(|step| x.floor() + step) {
            let across = column + noise(column, row, 3 * seed) - x;
            let down = row + noise(column, row, 3 * seed + 1) - y;
            let square = across * across + down * down;
            if square < best.0 {
                best = (square, column, row);
            }
        }
    }
    (best.0.sqrt(), noise(best.1, best.2, 3 * seed + 2))
}

/// The threshold of the cell, from 0 to 1, in a 4 by 4 ordered dither.
pub(super) fn bayer(x: f64, y: f64) -> f64 {
    const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f64::from(ORDER[y as usize % 4][x as usize % 4]) + 0.5) / 16.0
}

/// The greatest common divisor of two whole numbers.
pub(super) fn gcd(a: f64, b: f64) -> f64 {
    if b == 0.0 { a } else { gcd(b, a % b) }
}

/// The sum of the digits of a whole number in this base.
pub(super) fn digit_sum(number: f64, base: f64) -> f64 {
    if number < base { number } else { number % base + digit_sum(band(number, base), base) }
}

/// How many steps of z² + c, up to `limit`, it takes for z to leave the circle of radius 2.
pub(super) fn escape(mut z: (f64, f64), c: (f64, f64), limit: u32) -> f64 {
    let mut steps = 0;
    while steps < limit && z.0 * z.0 + z.1 * z.1 <= 4.0 {
        z = (z.0 * z.0 - z.1 * z.1 + c.0, 2.0 * z.0 * z.1 + c.1);
        steps += 1;
    }
    f64::from(steps)
}
