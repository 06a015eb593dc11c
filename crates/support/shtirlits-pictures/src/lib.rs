//! Pictures as armies, and armies as pictures.
//!
//! This crate serves the command and the benchmarks, and promises nothing to others. No solver
//! depends on it.

mod decode;

use std::io::Read;

use anyhow::{Result, ensure};
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, GenericImageView, GrayImage, ImageEncoder, Rgba};
use solver_core::{Armies, MAX_ARMY};

use decode::{Picture, decode};

/// The brightness of each pixel of a PNG or JPEG, turned as its rotation tag says.
pub fn read_grey(input: impl Read) -> Result<GrayImage> {
    decode(input).map(in_grey)
}

/// One army for each pixel: `brightness × (max_army + 1) / 256`. A picture that would lose all that
/// it shows is refused.
pub fn read(input: impl Read, max_army: u8) -> Result<Armies> {
    let picture = decode(input)?;
    let bytes_per_pixel = picture.pixels.color().bytes_per_pixel().into();
    let is_flat = are_equal(picture.pixels.as_bytes().chunks(bytes_per_pixel));
    let grey = in_grey(picture);
    let (rows, columns) = (grey.height() as usize, grey.width() as usize);
    let levels = u32::from(max_army.min(MAX_ARMY)) + 1;
    let mut armies = grey.into_raw();
    for value in &mut armies {
        *value = (u32::from(*value) * levels / 256) as u8;
    }
    ensure!(
        max_army == 0 || is_flat || !are_equal(armies.iter()),
        "the whole picture falls into one level, army {}, so every clue would be 0; stretch its \
         contrast, as with ImageMagick: convert FILE -auto-level picture.png",
        armies[0]
    );
    Ok(Armies::new(rows, columns, armies)?)
}

fn are_equal(mut items: impl Iterator<Item: PartialEq>) -> bool {
    items.next().is_none_or(|first| items.all(|other| other == first))
}

fn in_grey(Picture { pixels, turn }: Picture) -> GrayImage {
    let grey_pixel = |x, y| [brightness(pixels.get_pixel(x, y))].into();
    let mut grey =
        DynamicImage::from(GrayImage::from_fn(pixels.width(), pixels.height(), grey_pixel));
    // To turn the picture takes another copy, so the colours are freed first.
    drop(pixels);
    if let Some(turn) = turn {
        grey.apply_orientation(turn);
    }
    grey.into_luma8()
}

/// A PNG with one grey pixel for each army: `army × 255 / max_army`.
pub fn png(armies: &Armies, max_army: u8) -> image::ImageResult<Vec<u8>> {
    let grey = |&army: &u8| match max_army {
        0 => 0,
        _ => (u32::from(army) * 255 / u32::from(max_army)) as u8,
    };
    let pixels: Vec<u8> = armies.values().iter().map(grey).collect();
    let shape = armies.shape();
    let (width, height) = (shape.columns() as u32, shape.rows() as u32);
    let mut file = Vec::new();
    PngEncoder::new(&mut file).write_image(&pixels, width, height, ExtendedColorType::L8)?;
    Ok(file)
}

/// Weighs the colours as JPEG does (BT.601), and lays the pixel over a white page.
fn brightness(Rgba(pixel): Rgba<u8>) -> u8 {
    let [red, green, blue, alpha] = pixel.map(u32::from);
    let own = (299 * red + 587 * green + 114 * blue + 500) / 1000;
    ((own * alpha + 255 * (255 - alpha) + 127) / 255) as u8
}
