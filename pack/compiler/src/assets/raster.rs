//! PNG, JPEG and WebP files. The content decides which, whatever the extension.

use std::io::{BufRead, BufReader, Cursor, Seek};

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::art::{Picture, WHAT};
use super::guard::damaged;
use crate::files::{Fault, FaultKind, File};

pub(super) struct Raster {
    /// Upright.
    pub image: DynamicImage,
    /// It was compressed with loss, so PNG would only make it larger.
    pub lossy: bool,
    /// The player can decode the file as it is, and it has no camera metadata.
    pub playable: bool,
}

fn open<'a>(file: &File, source: impl BufRead + Seek + 'a) -> Result<(ImageFormat, impl ImageDecoder + 'a), Fault> {
    let reader = ImageReader::new(source).with_guessed_format().map_err(|error| Fault::unreadable(file, error))?;
    let format = match reader.format() {
        Some(format) if format.reading_enabled() => format,
        other => {
            let kind = other.and_then(|other| other.extensions_str().first());
            let kind = kind.map(|kind| format!(" but {}", kind.to_uppercase())).unwrap_or_default();
            let cause = format!("it is not a PNG, JPEG or WebP file{kind}");
            return Err(damaged(file, WHAT, cause).hint("convert it to one of those"));
        }
    };
    Ok((format, reader.into_decoder().map_err(|error| damaged(file, WHAT, error))?))
}

pub(super) fn examine(file: &File) -> Result<Picture, Fault> {
    let opened = std::fs::File::open(&file.path).map_err(|error| Fault::unreadable(file, error))?;
    let (_, mut decoder) = open(file, BufReader::new(opened))?;
    let (width, height) = decoder.dimensions();
    let size = match decoder.orientation() {
        Ok(
            Orientation::Rotate90 | Orientation::Rotate270 | Orientation::Rotate90FlipH | Orientation::Rotate270FlipH,
        ) => [height, width],
        _ => [width, height],
    };
    Ok(Picture { size: size.map(|side| side as f32), ..Picture::default() })
}

/// How many pixels a file has, if it is one of these kinds.
pub(super) fn area(bytes: &[u8]) -> Option<u64> {
    let (width, height) = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_dimensions().ok()?;
    Some(u64::from(width) * u64::from(height))
}

pub(super) fn decode(file: &File, bytes: &[u8]) -> Result<Raster, Fault> {
    let (format, mut decoder) = open(file, Cursor::new(bytes))?;
    if format == ImageFormat::Jpeg && !has_jpeg_end(bytes) {
        return Err(damaged(file, WHAT, "it is cut short"));
    }
    // A decoder that runs out of memory ends the process, so ask first. Turning and progressive scans take copies.
    let needed = usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX).saturating_mul(3);
    if std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(needed).is_err() {
        let message = format!("there is not enough memory to unpack {}: it may take {} MiB", file.label, needed >> 20);
        return Err(Fault::new(FaultKind::Limit, message).hint("save it as a PNG that is not interlaced").at(file, 1));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let playable = format != ImageFormat::WebP
        && matches!(decoder.color_type(), ColorType::L8 | ColorType::La8 | ColorType::Rgb8 | ColorType::Rgba8)
        && matches!(decoder.exif_metadata(), Ok(None));
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| damaged(file, WHAT, error))?;
    image.apply_orientation(orientation);
    let lossy = format == ImageFormat::Jpeg || (format == ImageFormat::WebP && bytes.get(12..16) == Some(b"VP8 "));
    Ok(Raster { image, lossy, playable })
}

/// Whether a JPEG has its end marker. The decoder would silently fill in a truncated one.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    let mut rest = &bytes[2..];
    // The segments before the scan may hold a thumbnail, with an end of its own.
    while let [0xFF, kind @ 0xC0..=0xFE, high, low, ..] = *rest
        && kind != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == [0xFF, 0xD9])
}

/// The rows of a PNG file, as RGBA, so that the largest picture allowed need not be in memory at once.
pub(super) struct Rows<'a> {
    file: &'a File,
    reader: png::Reader<Cursor<&'a [u8]>>,
}

impl<'a> Rows<'a> {
    /// `None` unless it is a PNG whose rows come in order.
    pub fn of(file: &'a File, bytes: &'a [u8]) -> Option<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
        let reader = decoder.read_info().ok()?;
        (!reader.info().interlaced && reader.info().exif_metadata.is_none()).then_some(Self { file, reader })
    }

    pub fn append_next(&mut self, pixels: &mut Vec<u8>) -> Result<(), Fault> {
        let (color, _) = self.reader.output_color_type();
        let row = self.reader.next_row().map_err(|error| damaged(self.file, WHAT, error))?;
        let row = row.ok_or_else(|| damaged(self.file, WHAT, "it is cut short"))?;
        match color {
            png::ColorType::Rgba => pixels.extend_from_slice(row.data()),
            _ => pixels.extend(row.data().as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])),
        }
        Ok(())
    }
}
