//! A file's pixels, as far as the decoders can read them.

use std::io::{self, Cursor, Read};

use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, RgbImage};
use solver_core::{GridError, Shape};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

const CONVERT: &str = "save it as a PNG first, as with ImageMagick: convert FILE picture.png";

/// More than a picture within the cell limit takes, even with no compression.
const MOST_MEGABYTES: u64 = 256;

/// Why a file gives no armies.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum PictureError {
    #[error("not a PNG or JPEG picture{}; {CONVERT}", .0.map(|format| format!(", but {format:?}")).unwrap_or_default())]
    Format(Option<ImageFormat>),
    #[error("the picture is cut short, damaged or of a rare kind ({}); if a viewer shows it whole, {CONVERT}", .0.trim())]
    Undecodable(String),
    #[error(
        "the whole picture falls into one level, army {0}, so every clue would be 0; stretch its \
         contrast, as with ImageMagick: convert FILE -auto-level picture.png"
    )]
    OneLevel(u8),
    #[error("the file is over {MOST_MEGABYTES} MB")]
    TooLong,
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) struct Picture {
    pub(crate) pixels: DynamicImage,
    /// How its rotation tag says to turn it.
    pub(crate) turn: Option<Orientation>,
}

pub(crate) fn decode(input: impl Read) -> Result<Picture, PictureError> {
    let (mut input, mut file) = (input.take(MOST_MEGABYTES << 20), Vec::new());
    input.read_to_end(&mut file)?;
    match image::guess_format(&file).ok() {
        _ if input.limit() == 0 => Err(PictureError::TooLong),
        Some(ImageFormat::Png) => png(&file),
        Some(ImageFormat::Jpeg) => jpeg(&file),
        other => Err(PictureError::Format(other)),
    }
}

fn undecodable(error: impl ToString) -> PictureError {
    PictureError::Undecodable(error.to_string())
}

fn png(file: &[u8]) -> Result<Picture, PictureError> {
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
fn jpeg(file: &[u8]) -> Result<Picture, PictureError> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        JpegDecoder::new_with_options(Cursor::new(file), options.set_strict_mode(false));
    decoder.decode_headers().map_err(undecodable)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Shape::new(height, width)?;
    decoder.set_options(options.set_strict_mode(true));
    let pixels =
        RgbImage::from_raw(width as u32, height as u32, decoder.decode().map_err(undecodable)?);
    let turn = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok(Picture { pixels: pixels.ok_or_else(|| undecodable("its colours"))?.into(), turn })
}
