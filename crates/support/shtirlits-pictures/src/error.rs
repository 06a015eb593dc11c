//! Why a file gives no armies, in words for someone who has never heard of a decoder.

use std::io;

use solver_core::{GridError, Shape};

const CONVERT: &str = "save it as a PNG first, as with ImageMagick: convert FILE picture.png";

/// Why a file gives no armies.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// It does not start as any known kind of picture does.
    #[error("not a PNG or JPEG picture")]
    Format,
    /// It is a picture of another format, which is named.
    #[error("not a PNG or JPEG picture, but {0}; {CONVERT}")]
    OtherFormat(&'static str),
    /// It is a rare kind of PNG or JPEG, which is described.
    #[error("cannot read {0}; {CONVERT}")]
    RareKind(&'static str),
    /// It ends too soon.
    #[error("cannot read the picture: the file is cut short")]
    CutShort,
    /// Its contents break the rules of its format, which is named.
    #[error("cannot read the {0}: it is damaged; if a viewer shows it whole, {CONVERT}")]
    Damaged(&'static str),
    /// It is not flat, and yet all its pixels give this army.
    #[error(
        "the whole picture falls into one level, army {0}, so every clue would be 0; stretch its \
         contrast, as with ImageMagick: convert FILE -auto-level picture.png"
    )]
    OneLevel(u8),
    /// The system refuses the memory for its pixels.
    #[error("the system has too little memory for this picture")]
    OutOfMemory,
    /// It has too many pixels, or the cap is too high.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// It cannot be read at all.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for PictureError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutShort,
            io::ErrorKind::OutOfMemory => Self::OutOfMemory,
            _ => Self::Io(error),
        }
    }
}

/// The decoders abort where they are refused memory, so this asks for it first. Beside their bytes
/// for each pixel, it takes one for the grey copy.
pub(crate) fn ensure_room(shape: Shape, bytes_per_pixel: usize) -> Result<(), PictureError> {
    let mut trial = Vec::<u8>::new();
    let result = trial.try_reserve_exact(shape.cells() * (bytes_per_pixel + 1));
    std::hint::black_box(trial);
    result.or(Err(PictureError::OutOfMemory))
}
