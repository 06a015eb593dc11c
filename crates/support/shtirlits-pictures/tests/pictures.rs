//! Every kind of picture gives the right armies, and a broken one gives none.

use std::io::{Cursor, Read};

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, RgbaImage};
use shtirlits_pictures::{png, read};
use solver_core::Armies;

/// A rotation tag that says to turn the picture a quarter clockwise.
const TURNED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

/// Bands 16 pixels wide, each in the middle of one of the levels 0, 4 and 9.
fn bands() -> GrayImage {
    GrayImage::from_fn(48, 16, |x, _| [[12, 115, 243][x as usize / 16]].into())
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn band_armies() -> Armies {
    Armies::new(16, 48, (0..768).map(|cell| [0, 4, 9][cell % 48 / 16]).collect::<Vec<_>>()).unwrap()
}

/// The file with `bytes` put in before the first `mark`.
fn inserted(file: &[u8], mark: &[u8], bytes: &[u8]) -> Vec<u8> {
    let place = position(file, mark);
    [&file[..place], bytes, &file[place..]].concat()
}

/// The file with the byte that lies `offset` past the first `mark` set to `value`.
fn changed(file: &[u8], mark: &[u8], offset: usize, value: u8) -> Vec<u8> {
    let mut changed = file.to_vec();
    changed[position(file, mark) + offset] = value;
    changed
}

fn position(file: &[u8], mark: &[u8]) -> usize {
    file.windows(mark.len()).position(|bytes| bytes == mark).unwrap()
}

// The markers of a JPEG's frame, scan and end.
const FRAME: &[u8] = b"\xff\xc0";
const SCAN: &[u8] = b"\xff\xda";
const END: &[u8] = b"\xff\xd9";

#[test]
fn every_kind_of_pixel_gives_the_same_armies() {
    let grey = DynamicImage::from(bands());
    let files = [
        saved(grey.to_luma8(), ImageFormat::Png),
        saved(grey.to_luma16(), ImageFormat::Png),
        saved(grey.to_luma_alpha8(), ImageFormat::Png),
        saved(grey.to_rgb8(), ImageFormat::Png),
        saved(grey.to_rgba16(), ImageFormat::Png),
        saved(grey.to_luma8(), ImageFormat::Jpeg),
        saved(grey.to_rgb8(), ImageFormat::Jpeg),
        include_bytes!("bands-palette.png").into(),
        include_bytes!("bands-progressive.jpg").into(),
    ];
    for (number, file) in files.iter().enumerate() {
        assert_eq!(read(&file[..], 9).unwrap(), band_armies(), "file {number}");
    }
}

#[test]
fn colours_are_weighed_and_clear_pixels_are_white() {
    let pixels =
        [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0], [0, 0, 0, 140]];
    let file = saved(RgbaImage::from_raw(5, 1, pixels.concat()).unwrap(), ImageFormat::Png);
    assert_eq!(read(&file[..], 9).unwrap().values(), [2, 5, 1, 9, 4]);
}

#[test]
fn the_rotation_tag_is_obeyed() {
    fn write_turned(mut encoder: impl ImageEncoder) {
        encoder.set_exif_metadata(TURNED.into()).unwrap();
        bands().write_with_encoder(encoder).unwrap();
    }
    let mut files = [Vec::new(), Vec::new()];
    write_turned(JpegEncoder::new(&mut files[0]));
    write_turned(PngEncoder::new(&mut files[1]));
    for file in files {
        let armies = read(&file[..], 9).unwrap();
        assert_eq!(armies.shape().to_string(), "48x16");
        assert_eq!([0, 20, 47].map(|row| armies.values()[16 * row]), [0, 4, 9]);
    }
}

#[test]
fn a_written_picture_reads_back_under_every_cap() {
    for cap in 0..=9 {
        let armies = Armies::new(1, usize::from(cap) + 1, (0..=cap).collect::<Vec<_>>()).unwrap();
        assert_eq!(read(&png(&armies, cap).unwrap()[..], cap).unwrap(), armies);
    }
    let file = png(&Armies::new(1, 3, [0, 4, 9]).unwrap(), 9).unwrap();
    assert_eq!(image::load_from_memory(&file).unwrap().as_bytes(), [0, 113, 255]);
}

#[test]
fn a_file_cut_short_is_refused_or_loses_nothing() {
    let noise = GrayImage::from_fn(40, 40, |x, y| [((x * x + 7 * y * y) % 251) as u8].into());
    let progressive = include_bytes!("bands-progressive.jpg").into();
    for file in
        [saved(noise.clone(), ImageFormat::Png), saved(noise, ImageFormat::Jpeg), progressive]
    {
        let whole = read(&file[..], 9).unwrap();
        for length in 0..file.len() {
            match read(&file[..length], 9) {
                // The last chunk of a PNG and two checksums hold no pixels.
                Ok(armies) => assert!(armies == whole && length + 20 >= file.len(), "{length}"),
                Err(error) => assert!(
                    length < 8 || error.to_string().contains("cut short"),
                    "{length}: {error}"
                ),
            }
        }
    }
}

#[test]
fn too_many_pixels_are_refused_by_the_header_alone() {
    let large = GrayImage::new(4097, 4096);
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let start = &saved(large.clone(), format)[..1000];
        assert!(read(start, 9).unwrap_err().is::<solver_core::GridError>());
    }
}

#[test]
fn flaws_that_viewers_forgive_do_no_harm() {
    let jpeg = saved(bands(), ImageFormat::Jpeg);
    for (flaw, file) in [
        ("stray bytes", inserted(&jpeg, FRAME, b"abc\xff\0d\xff")),
        (
            "stray bytes, progressive",
            inserted(include_bytes!("bands-progressive.jpg"), SCAN, b"abcd"),
        ),
        ("stray bytes at the end", inserted(&jpeg, END, &[0; 40])),
        ("a scan of no coefficients", changed(&jpeg, SCAN, 8, 0)),
        ("a second picture", jpeg.repeat(2)),
    ] {
        assert_eq!(read(&file[..], 9).expect(flaw), band_armies(), "{flaw}");
    }
}

#[test]
fn a_rotation_tag_may_follow_the_pixels_of_a_png() {
    for exif in [TURNED.into(), [b"Exif\0\0", TURNED].concat()] {
        let mut early = Vec::new();
        let mut encoder = PngEncoder::new(&mut early);
        encoder.set_exif_metadata(exif.clone()).unwrap();
        bands().write_with_encoder(encoder).unwrap();
        let chunk = &early[position(&early, b"eXIf") - 4..][..exif.len() + 12];
        let late = inserted(&saved(bands(), ImageFormat::Png), b"\0\0\0\0IEND", chunk);
        let armies = read(&late[..], 9).unwrap();
        assert_eq!([0, 20, 47].map(|row| armies.values()[16 * row]), [0, 4, 9]);
        assert_eq!(armies, read(&early[..], 9).unwrap());
    }
}

#[test]
fn a_refusal_says_what_the_file_is_and_how_to_convert_it() {
    let (jpeg, png) = (saved(bands(), ImageFormat::Jpeg), saved(bands(), ImageFormat::Png));
    for (file, what) in [
        (b"RIFF\x48\0\0\0WEBPVP8L".into(), "but WebP;"),
        (b"\0\0\0\x18ftypheic\0\0\0\0".into(), "not a PNG or JPEG picture;"),
        (b"GIF89a".into(), "but Gif;"),
        (changed(&jpeg, FRAME, 1, 0xc9), "of a rare kind"),
        (changed(&jpeg, FRAME, 4, 12), "of a rare kind"),
        ([&jpeg[..jpeg.len() - 12], END].concat(), "cut short"),
        (jpeg.strip_suffix(END).unwrap().into(), "cut short"),
        (changed(&png, b"IDAT", 4, 0), "damaged"),
    ] {
        let message = read(&file[..], 9).unwrap_err().to_string();
        assert!(
            message.contains(what) && message.ends_with("convert FILE picture.png"),
            "{message}"
        );
    }
}

#[test]
fn an_endless_file_is_refused() {
    let error = read(b"\xff\xd8\xff".chain(std::io::repeat(0)), 9).unwrap_err();
    assert_eq!(error.to_string(), "the file is over 256 MB");
}

#[test]
fn twelve_bits_in_a_file_of_sixteen_are_refused() {
    for brightest in [4095, 100] {
        let ramp =
            image::ImageBuffer::from_fn(16, 1, |x, _| image::Luma([brightest / 15 * x as u16]));
        let file = saved(ramp, ImageFormat::Png);
        assert!(read(&file[..], 9).unwrap_err().to_string().contains("one level, army 0,"));
    }
}

/// The chunk of a PNG that holds [`TURNED`], with its length and its checksum.
fn turning_chunk() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    encoder.set_exif_metadata(TURNED.into()).unwrap();
    bands().write_with_encoder(encoder).unwrap();
    file[position(&file, b"eXIf") - 4..][..TURNED.len() + 12].to_vec()
}

#[test]
fn bytes_that_are_no_chunk_of_a_png_do_not_turn_it() {
    let png = saved(bands(), ImageFormat::Png);
    // To parse a tag at each of these names would take many minutes.
    let many_names = b"eXIfMM\0*\0\0\0\x08\xff\xff".repeat(1_000_000);
    for trailer in [turning_chunk(), many_names] {
        assert_eq!(read(&[&png[..], &trailer].concat()[..], 9).unwrap(), band_armies());
    }
}

#[test]
fn the_first_of_two_exif_segments_wins() {
    let segment = |orientation: u8| {
        let mut exif = TURNED.to_vec();
        exif[19] = orientation;
        [&[0xff, 0xe1, 0, exif.len() as u8 + 8], &b"Exif\0\0"[..], &exif].concat()
    };
    let shape = |orientations: [u8; 2]| {
        let segments = orientations.map(segment).concat();
        let file = inserted(&saved(bands(), ImageFormat::Jpeg), FRAME, &segments);
        read(&file[..], 9).unwrap().shape().to_string()
    };
    assert_eq!([shape([6, 1]), shape([1, 6])], ["48x16", "16x48"]);
}

#[test]
fn a_png_of_xcode_and_any_other_strange_chunk_get_a_plain_sentence() {
    let png = saved(bands(), ImageFormat::Png);
    let refusal = |name: &[u8]| {
        let chunk = [b"\0\0\0\x04", name, b"\x50\0\x20\x02\x2b\xd5\xb3\x7f"].concat();
        read(&inserted(&png, b"\0\0\0\x0dIHDR", &chunk)[..], 9).unwrap_err().to_string()
    };
    assert!(refusal(b"CgBI").contains("Xcode") && !refusal(b"CgBI").contains("convert"));
    assert!(!refusal(b"CgBI").contains('{') && !refusal(b"WhAT").contains('{'));
}
