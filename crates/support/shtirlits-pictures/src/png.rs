//! Reads a PNG: a signature, and then chunks that each have a length, a name, data and a checksum.
//!
//! The decoder stops at the last pixel, so it would miss a rotation tag that follows them. So this
//! walks through all the chunks first, and gives the decoder only those that make the pixels.

use std::io::{Cursor, Read};

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder};
use solver_core::Shape;

use crate::error::{PictureError, ensure_room};

const DAMAGED: PictureError = PictureError::Damaged("PNG");
const CHECKSUM_BYTES: u64 = 4;

/// An `IEND` chunk, which is the same in every file.
const END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

/// The pixels and the Exif data. The size is checked as soon as the header is read.
pub(crate) fn decode(
    input: &mut dyn Read,
) -> Result<(DynamicImage, Option<Vec<u8>>), PictureError> {
    let (mut tidy, mut exif) = (vec![0; 8], None);
    input.read_exact(&mut tidy)?;
    loop {
        let (mut length, mut name) = ([0; 4], [0; 4]);
        input.read_exact(&mut length)?;
        input.read_exact(&mut name)?;
        if &name == b"IEND" {
            break;
        } else if !name.iter().all(u8::is_ascii_alphabetic) {
            return Err(DAMAGED);
        }
        let (size, mut data) = (u64::from(u32::from_be_bytes(length)) + CHECKSUM_BYTES, Vec::new());
        if input.take(size).read_to_end(&mut data)? as u64 != size {
            return Err(PictureError::CutShort);
        }
        match &name {
            b"CgBI" => {
                return Err(PictureError::RareKind("a PNG in Apple's own form for iOS apps"));
            }
            b"IHDR" => check_size(&data)?,
            b"eXIf" => exif = exif.or_else(|| Some(data.clone())),
            _ => {}
        }
        // A name that starts with a capital marks a chunk that no decoder may skip.
        if name[0].is_ascii_uppercase() || &name == b"tRNS" {
            tidy.try_reserve(data.len() + 2 * END.len()).or(Err(PictureError::OutOfMemory))?;
            [&length[..], &name, &data].into_iter().for_each(|part| tidy.extend(part));
        }
    }
    tidy.extend(END);
    let decoder = PngDecoder::new(Cursor::new(&tidy)).or(Err(DAMAGED))?;
    let (width, height) = decoder.dimensions();
    let shape = Shape::new(height as usize, width as usize)?;
    ensure_room(shape, decoder.color_type().bytes_per_pixel().into())?;
    Ok((DynamicImage::from_decoder(decoder).or(Err(DAMAGED))?, exif))
}

fn check_size(header: &[u8]) -> Result<(), PictureError> {
    let [width, height, ..] = *header.as_chunks().0 else { return Err(DAMAGED) };
    Shape::new(u32::from_be_bytes(height) as usize, u32::from_be_bytes(width) as usize)?;
    Ok(())
}
