//! Reads a JPEG: a series of segments that each start with a marker, which is 0xFF and a code.
//!
//! The decoder has a lenient mode that paints what a file lacks grey, and a strict mode that refuses
//! harmless flaws which cameras make and viewers forgive. So this writes a tidy copy of the file,
//! without those flaws, and decodes the copy strictly.

use std::io::{self, BufRead, Cursor};

use image::{DynamicImage, RgbImage};
use solver_core::Shape;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::error::{PictureError, ensure_room};

const DAMAGED: PictureError = PictureError::Damaged("JPEG");

// The codes of markers, as in table B.1 of the standard, ITU-T T.81.
const BASELINE_FRAME: u8 = 0xc0;
const EXTENDED_FRAME: u8 = 0xc1;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const LOSSLESS_FRAME: u8 = 0xc3;
const HUFFMAN_TABLES: u8 = 0xc4;
const FIRST_RESTART: u8 = 0xd0;
const LAST_RESTART: u8 = 0xd7;
const START: u8 = 0xd8;
const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const QUANTISATION_TABLES: u8 = 0xdb;
const RESTART_INTERVAL: u8 = 0xdd;
const JFIF: u8 = 0xe0;
const EXIF: u8 = 0xe1;
const ADOBE: u8 = 0xee;

/// 0xFF and then this is no marker. It stands for a byte 0xFF in a scan's data.
const STUFFING: u8 = 0;

/// The last bytes of a scan's header say which coefficients it holds. These mean all, in full.
const WHOLE_BLOCKS: [u8; 3] = [0, 63, 0];

/// The pixels and the Exif data. The size is checked as soon as the frame's header is read.
pub(crate) fn decode(
    input: &mut dyn BufRead,
) -> Result<(DynamicImage, Option<Vec<u8>>), PictureError> {
    let mut copy = TidyCopy { bytes: vec![0xff, START], ..TidyCopy::default() };
    let refusal = match copy.fill(input) {
        Ok(()) => copy.frame.rare_kind.map_or(DAMAGED, PictureError::RareKind),
        // Some programs leave out the end marker. Only in a picture of one scan can the decoder
        // tell whether pixels are missing too.
        Err(PictureError::CutShort) if copy.has_one_scan => PictureError::CutShort,
        Err(other) => return Err(other),
    };
    copy.finish();
    Ok((pixels(&copy.bytes).ok_or(refusal)?.into(), copy.exif))
}

fn pixels(file: &[u8]) -> Option<RgbImage> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    let values = decoder.decode().ok()?;
    let (width, height) = decoder.dimensions()?;
    RgbImage::from_raw(width as u32, height as u32, values)
}

/// The segments that make the pixels, with nothing between them.
#[derive(Default)]
struct TidyCopy {
    bytes: Vec<u8>,
    frame: Frame,
    /// Whether a scan has begun that holds the whole picture.
    has_one_scan: bool,
    exif: Option<Vec<u8>>,
}

impl TidyCopy {
    /// Reads up to the end of the picture. What follows, such as a phone's short video, is not read.
    fn fill(&mut self, input: &mut dyn BufRead) -> Result<(), PictureError> {
        let mut is_in_scan = false;
        loop {
            if is_in_scan {
                input.read_until(0xff, &mut self.bytes)?;
                self.bytes.pop_if(|last| *last == 0xff);
            } else {
                input.skip_until(0xff)?;
            }
            match read_code(input)? {
                code @ (STUFFING | FIRST_RESTART..=LAST_RESTART) if is_in_scan => {
                    self.bytes.extend([0xff, code]);
                }
                code if code == END || self.has_one_scan => return Ok(()),
                // No segment follows these codes. The lowest ones are reserved, or stray bytes.
                ..BASELINE_FRAME | FIRST_RESTART..=START => is_in_scan = false,
                code => {
                    self.add_segment(code, read_segment(input)?)?;
                    is_in_scan = code == SCAN;
                }
            }
        }
    }

    /// Adds the end marker, in place of a needless last restart marker if there is one.
    fn finish(&mut self) {
        match &mut self.bytes[..] {
            [.., 0xff, code @ FIRST_RESTART..=LAST_RESTART] => *code = END,
            _ => self.bytes.extend([0xff, END]),
        }
    }

    fn add_segment(&mut self, code: u8, mut data: Vec<u8>) -> Result<(), PictureError> {
        match code {
            BASELINE_FRAME | EXTENDED_FRAME | PROGRESSIVE_FRAME | LOSSLESS_FRAME => {
                self.frame = Frame::read(code, &data)?;
            }
            0xc5..=0xc7 | 0xde => return Err(PictureError::RareKind("a hierarchical JPEG")),
            0xc9..=0xcf => return Err(PictureError::RareKind("a JPEG with arithmetic coding")),
            0xf7 => return Err(PictureError::OtherFormat("JPEG-LS")),
            SCAN if self.frame.is_sequential => {
                // Such a scan always holds whole blocks, but some cameras write zeros here.
                *data.last_chunk_mut().ok_or(DAMAGED)? = WHOLE_BLOCKS;
                self.has_one_scan = data[0] == self.frame.components;
            }
            SCAN | HUFFMAN_TABLES | QUANTISATION_TABLES | RESTART_INTERVAL => {}
            // These two tell how colours are coded. Adobe's takes 12 bytes to do so.
            JFIF => {}
            ADOBE if data.len() >= 12 => {}
            EXIF if data.starts_with(b"Exif\0") => {
                self.exif.get_or_insert(data);
                return Ok(());
            }
            _ => return Ok(()),
        }
        self.bytes.extend([0xff, code]);
        self.bytes.extend((data.len() as u16 + 2).to_be_bytes());
        self.bytes.extend(data);
        Ok(())
    }
}

/// The code after a marker's 0xFF, which may be repeated as padding.
fn read_code(input: &mut dyn BufRead) -> io::Result<u8> {
    let mut code = [0xff];
    while code == [0xff] {
        input.read_exact(&mut code)?;
    }
    Ok(code[0])
}

/// A segment starts with its length, which counts its own two bytes.
fn read_segment(input: &mut dyn BufRead) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    let mut data = vec![0; u16::from_be_bytes(length).saturating_sub(2).into()];
    input.read_exact(&mut data)?;
    Ok(data)
}

/// What a frame's header says of the picture.
#[derive(Default)]
struct Frame {
    /// Whether each component comes in one pass, as it does not in a progressive picture.
    is_sequential: bool,
    /// One for grey, and three or four for colour.
    components: u8,
    /// What to blame if the decoder fails, since it takes only some pictures of this kind.
    rare_kind: Option<&'static str>,
}

impl Frame {
    fn read(code: u8, header: &[u8]) -> Result<Self, PictureError> {
        let [bits, h0, h1, w0, w1, components, _name, sampling, ..] = *header else {
            return Err(DAMAGED);
        };
        let [height, width] = [[h0, h1], [w0, w1]].map(|side| u16::from_be_bytes(side).into());
        match bits {
            8 if height == 0 => Err(PictureError::RareKind("a JPEG whose header gives no height")),
            // A progressive picture keeps two bytes of each component until its last scan.
            8 if code == PROGRESSIVE_FRAME => {
                ensure_room(Shape::new(height, width)?, 3 + 2 * usize::from(components.min(4)))
            }
            8 => ensure_room(Shape::new(height, width)?, 3),
            12 => Err(PictureError::RareKind("a 12-bit JPEG")),
            _ => Err(PictureError::RareKind("a JPEG whose values do not have 8 bits")),
        }?;
        let rare_kind = match code {
            LOSSLESS_FRAME => Some("this lossless JPEG"),
            _ if sampling >> 4 == 3 => Some("a JPEG with colour for every third column"),
            _ => None,
        };
        let is_sequential = matches!(code, BASELINE_FRAME | EXTENDED_FRAME);
        Ok(Self { is_sequential, components, rare_kind })
    }
}
