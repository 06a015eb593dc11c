//! A file's pixels, as far as the decoders can read them.

use std::io::{Cursor, Read};

use anyhow::{Error, Result, anyhow, bail};
use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, RgbImage};
use solver_core::Shape;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

const CONVERT: &str = "save it as a PNG first, as with ImageMagick: convert FILE picture.png";

/// More than a picture within the cell limit takes, even with no compression.
const MOST_MEGABYTES: u64 = 256;

pub(crate) struct Picture {
    pub(crate) pixels: DynamicImage,
    /// How its rotation tag says to turn it.
    pub(crate) turn: Option<Orientation>,
}

pub(crate) fn decode(input: impl Read) -> Result<Picture> {
    let (mut input, mut file) = (input.take(MOST_MEGABYTES << 20), Vec::new());
    input.read_to_end(&mut file)?;
    match image::guess_format(&file) {
        _ if input.limit() == 0 => bail!("the file is over {MOST_MEGABYTES} MB"),
        Ok(ImageFormat::Png) => png(&file),
        Ok(ImageFormat::Jpeg) => jpeg(&file),
        Ok(other) => bail!("not a PNG or JPEG picture, but {other:?}; {CONVERT}"),
        Err(_) => bail!("not a PNG or JPEG picture; {CONVERT}"),
    }
}

fn undecodable(error: impl ToString) -> Error {
    let why = error.to_string().trim().to_owned();
    anyhow!(
        "the picture is cut short, damaged or of a rare kind ({why}); if a viewer shows it whole, {CONVERT}"
    )
}

fn png(file: &[u8]) -> Result<Picture> {
    let decoder = PngDecoder::new(Cursor::new(file)).map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    Shape::new(height as usize, width as usize)?;
    // The decoder would miss a tag that follows the pixels, which is where ImageMagick 6 puts it.
    let chunks = (0..file.len()).filter_map(|start| file[start..].strip_prefix(b"eXIf"));
    let mut tags = chunks.map(|exif| exif.strip_prefix(b"Exif\0\0").unwrap_or(exif));
    let turn = tags.find_map(Orientation::from_exif_chunk);
    Ok(Picture { pixels: DynamicImage::from_decoder(decoder).map_err(undecodable)?, turn })
}

/// `image` would paint what a file lacks grey, so its decoder is called directly. That is lenient
/// with the headers, as viewers are, and strict with the pixels.
fn jpeg(file: &[u8]) -> Result<Picture> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new(Cursor::new(file));
    decoder.set_options(options.set_strict_mode(false));
    decoder.decode_headers().map_err(undecodable)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Shape::new(height, width)?;
    decoder.set_options(options.set_strict_mode(true));
    let samples = decoder.decode().map_err(undecodable)?;
    let pixels = RgbImage::from_raw(width as u32, height as u32, samples);
    let turn = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok(Picture { pixels: pixels.ok_or_else(|| undecodable("its colours"))?.into(), turn })
}
