//! A file's pixels, as far as the decoders can read them.

use std::io::{Cursor, Read};
use std::ops::Range;

use anyhow::{Error, Result, anyhow, bail, ensure};
use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, RgbImage};
use solver_core::Shape;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

const CONVERT: &str = "save it as a PNG first, as with ImageMagick: convert FILE picture.png";

/// ImageMagick cannot read such a file either.
const MADE_BY_XCODE: &str = "it is Apple's own kind of PNG, which Xcode makes for iOS apps; use the original \
    picture, or open this one in Preview on a Mac and export it as a PNG";

/// Where a PNG names its first chunk: after the signature, and the chunk's length.
const FIRST_CHUNK_TYPE: Range<usize> = 12..16;

/// More than a picture within the cell limit takes, even with no compression.
const MOST_MEGABYTES: u64 = 256;

pub(crate) struct Picture {
    pub(crate) pixels: DynamicImage,
    /// How its rotation tag says to turn it.
    pub(crate) turn: Option<Orientation>,
}

pub(crate) fn decode(input: impl Read) -> Result<Picture> {
    let mut input = input.take(MOST_MEGABYTES << 20);
    let mut file = Vec::new();
    input.read_to_end(&mut file)?;
    ensure!(input.limit() > 0, "the file is over {MOST_MEGABYTES} MB");
    match image::guess_format(&file) {
        Ok(ImageFormat::Png) => png(&file),
        Ok(ImageFormat::Jpeg) => jpeg(&file),
        Ok(other) => bail!("not a PNG or JPEG picture, but {other:?}; {CONVERT}"),
        Err(_) => bail!("not a PNG or JPEG picture; {CONVERT}"),
    }
}

/// The decoders' own words are for programmers, so they are left out.
fn undecodable() -> Error {
    anyhow!(
        "the picture is cut short, damaged or of a rare kind; if a viewer shows it whole, {CONVERT}"
    )
}

/// Refuses a picture that is too large for a grid, before its pixels take any memory.
fn check_size(width: usize, height: usize) -> Result<()> {
    Shape::new(height, width)?;
    Ok(())
}

fn png(file: &[u8]) -> Result<Picture> {
    ensure!(file.get(FIRST_CHUNK_TYPE) != Some(b"CgBI"), MADE_BY_XCODE);
    let decoder = PngDecoder::new(Cursor::new(file)).map_err(|_| undecodable())?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    let pixels = DynamicImage::from_decoder(decoder).map_err(|_| undecodable())?;
    Ok(Picture { pixels, turn: turn_of_png(file) })
}

/// `image` would miss a tag that follows the pixels, which is where ImageMagick 6 puts it. So this
/// walks all the chunks.
fn turn_of_png(file: &[u8]) -> Option<Orientation> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().ok()?;
    // The pixels are whole, so it does no harm if the file ends badly after them.
    let _ = reader.finish();
    let exif = reader.info().exif_metadata.as_deref()?;
    Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(exif))
}

/// `image` would paint what a file lacks grey, so its decoder is called directly. That is lenient
/// with the headers, as viewers are, and strict with the pixels.
fn jpeg(file: &[u8]) -> Result<Picture> {
    let mut decoder = lenient_decoder(file);
    decoder.decode_headers().map_err(|_| undecodable())?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width, height)?;
    decoder.set_options(decoder.options().set_strict_mode(true));
    let samples = decoder.decode().map_err(|_| undecodable())?;
    let pixels =
        RgbImage::from_raw(width as u32, height as u32, samples).ok_or_else(undecodable)?;
    let turn = first_exif(file).and_then(|exif| Orientation::from_exif_chunk(&exif));
    Ok(Picture { pixels: pixels.into(), turn })
}

fn lenient_decoder(file: &[u8]) -> JpegDecoder<Cursor<&[u8]>> {
    let any_size = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    JpegDecoder::new_with_options(Cursor::new(file), any_size.set_strict_mode(false))
}

/// Of several Exif segments, viewers obey the first, and the decoder keeps the last that it has read. So
/// this bisects for the shortest start of the file in which the decoder finds one.
fn first_exif(file: &[u8]) -> Option<Vec<u8>> {
    let last_exif_within = |length: usize| {
        let mut decoder = lenient_decoder(&file[..length]);
        let _ = decoder.decode_headers();
        decoder.exif().cloned()
    };
    let mut exif = last_exif_within(file.len())?;
    let mut too_short = 0;
    let mut long_enough = file.len();
    while too_short + 1 < long_enough {
        let middle = too_short.midpoint(long_enough);
        match last_exif_within(middle) {
            Some(earlier) => {
                exif = earlier;
                long_enough = middle;
            }
            None => too_short = middle,
        }
    }
    Some(exif)
}
