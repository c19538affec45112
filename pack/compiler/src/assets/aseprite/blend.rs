//! Aseprite's blend modes. `asefile` has their exact arithmetic but applies it only to a file, so it is given one.

use image::{GenericImageView, RgbaImage, imageops};

use super::chunks::{CEL, CHUNK_HEADER, FILE_MAGIC, FRAME_HEADER, FRAME_MAGIC, HEADER, LAYER, Layer};

/// Blends `image`, which lies wholly on the canvas, onto it as a cel of `layer`.
pub fn blend(canvas: &mut RgbaImage, image: &RgbaImage, [x, y]: [u32; 2], layer: &Layer, cel_opacity: u8) {
    let under = canvas.view(x, y, image.width(), image.height()).to_image();
    let file = two_layers([(&under, 0, 255, 255), (image, layer.blend_mode, layer.opacity, cel_opacity)]);
    let blended = asefile::AsepriteFile::read(&file[..]).expect("the file is well formed").frame(0).image();
    let blended = RgbaImage::from_raw(image.width(), image.height(), blended.into_raw()).expect("it has this size");
    imageops::replace(canvas, &blended, x.into(), y.into());
}

/// Each layer is an image, a blend mode, and the opacities of the layer and of its cel.
fn two_layers(layers: [(&RgbaImage, u16, u8, u8); 2]) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let [width, height] = [layers[0].0.width() as u16, layers[0].0.height() as u16];
    let mut file = words(&[0, 0, FILE_MAGIC, 1, width, height, 32, 1]);
    file.resize(HEADER + 4, 0);
    file.extend(words(&[FRAME_MAGIC, 4]));
    file.resize(HEADER + FRAME_HEADER, 0);
    let mut chunk = |kind: u16, parts: &[&[u8]]| {
        let len = CHUNK_HEADER + parts.iter().map(|part| part.len()).sum::<usize>();
        file.extend((len as u32).to_le_bytes().into_iter().chain(kind.to_le_bytes()));
        for part in parts {
            file.extend_from_slice(part);
        }
    };
    for (number, (image, mode, opacity, cel_opacity)) in (0..).zip(layers) {
        chunk(LAYER, &[&words(&[1, 0, 0, 0, 0, mode, opacity.into(), 0, 0])]);
        chunk(CEL, &[&words(&[number, 0, 0, cel_opacity.into(), 0, 0, 0, 0, width, height]), image.as_raw()]);
    }
    let len = (file.len() - HEADER) as u32;
    file[HEADER..][..4].copy_from_slice(&len.to_le_bytes());
    file
}
