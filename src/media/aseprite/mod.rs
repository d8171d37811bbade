//! An Aseprite file's frames as Aseprite exports them. The crate parses chunks, inflates and blends. Its own
//! loader is not used: it trusts the file's sizes, and knows no groups, cel opacity or tilemaps.

mod cels;
mod chunks;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::header::Header;
use aseprite_loader::binary::image::Image as RawImage;
use aseprite_loader::loader::{AsepriteFile, Frame, FrameCel, Layer, LayerSelection};

use super::picture::{check_size, damaged};
use super::{Image, MAX_IMAGE_SIDE, MediaFault, Picture, PictureFrame, PictureTag};
use cels::CelReader;
use chunks::Document;

/// For all the frames together.
const MAX_PIXELS: usize = (MAX_IMAGE_SIDE * MAX_IMAGE_SIDE) as usize;
/// For all the tags together.
const MAX_TAGGED_FRAMES: usize = 1 << 20;
/// A layer's flag, which the crate has the wrong value for.
const REFERENCE_LAYER: u16 = 64;
/// A flag of the header.
const GROUPS_HAVE_OPACITY: u32 = 2;

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5]) && !bytes.starts_with(b"BM")
}

pub(super) fn decode(bytes: &[u8]) -> Result<Picture, MediaFault> {
    let document = Document::parse(bytes)?;
    let (header, count) = (document.header, document.frames.len());
    let size = [header.width, header.height].map(u32::from).into();
    check_size(size)?;
    if count as u64 * u64::from(size.x * size.y) > MAX_PIXELS as u64 {
        return Err(MediaFault::Unusable(format!(
            "has {count} frames of {} by {} pixels, over the limit of {MAX_IMAGE_SIDE} by {MAX_IMAGE_SIDE} in all",
            size.x, size.y
        )));
    }
    let opacities = layer_opacities(&document.layers, header.flags & GROUPS_HAVE_OPACITY != 0);
    let (mut reader, mut frames) = (CelReader::new(&document), Vec::new());
    for frame in &document.frames {
        let mut cels: Vec<&CelChunk> = frame.cels.values().collect();
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        let mut image = Image::transparent(size);
        for cel in cels {
            let index = usize::from(cel.layer_index);
            let layer = document.layers.get(index).ok_or_else(|| damaged("a cel has no layer"))?;
            let opacity = multiply(opacities[index], cel.opacity);
            if opacity > 0 {
                blend(
                    &mut image,
                    &reader.read(cel, layer)?,
                    (cel.x, cel.y),
                    layer.blend_mode,
                    opacity,
                    header,
                );
            }
        }
        frames.push(PictureFrame { image, seconds: f32::from(frame.milliseconds) / 1000.0 });
    }
    if document.tags.iter().map(|tag| tag.frames.len().min(count)).sum::<usize>() > MAX_TAGGED_FRAMES {
        return Err(MediaFault::Unusable(format!("has tags of over {MAX_TAGGED_FRAMES} frames in all")));
    }
    Ok(Picture { frames, tags: document.tags.iter().filter_map(|tag| picture_tag(tag, count)).collect() })
}

/// Each layer's, through the groups that it is in. It is 0 for one that is hidden.
fn layer_opacities(layers: &[LayerChunk], groups_have_opacity: bool) -> Vec<u8> {
    let (mut opacities, mut groups) = (Vec::new(), Vec::new());
    for layer in layers {
        groups.truncate(layer.child_level.into());
        let is_shown = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let has_opacity = layer.layer_type != LayerType::Group || groups_have_opacity;
        let own = if has_opacity { layer.opacity } else { u8::MAX };
        let opacity = if is_shown { multiply(own, groups.last().copied().unwrap_or(u8::MAX)) } else { 0 };
        groups.push(opacity);
        opacities.push(opacity);
    }
    opacities
}

fn multiply(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// The crate's blend modes are reached only by rendering a file, so this makes a file of one cel.
fn blend(target: &mut Image, cel: &Image, origin: (i16, i16), mode: BlendMode, opacity: u8, header: Header) {
    let (width, height) = (cel.size.x as u16, cel.size.y as u16);
    let header = Header { color_depth: ColorDepth::Rgba, ..header };
    let blend_mode = if matches!(mode, BlendMode::Unknown(_)) { BlendMode::Normal } else { mode };
    let cels = vec![FrameCel { origin, size: (width, height), layer_index: 0, image_index: 0 }];
    let file = AsepriteFile {
        file: File { header, palette: None, layers: vec![], frames: vec![], tags: vec![], slices: vec![] },
        layers: vec![Layer {
            name: String::new(),
            opacity,
            blend_mode,
            visible: true,
            layer_type: LayerType::Normal,
        }],
        frames: vec![Frame { duration: 0, origin: (0, 0), cels }],
        tags: vec![],
        images: vec![RawImage { width, height, data: cel.pixels.as_flattened(), compressed: false }],
    };
    file.render_frame(0, target.pixels.as_flattened_mut(), &LayerSelection::All)
        .expect("the target has the header's size");
}

/// `None` if it has none of the file's frames.
fn picture_tag(tag: &Tag, frame_count: usize) -> Option<PictureTag> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut frames: Vec<usize> =
        tag.frames.clone().map(usize::from).take_while(|&frame| frame < frame_count).collect();
    if matches!(tag.animation_direction, Reverse | PingPongReverse) {
        frames.reverse();
    }
    let way_back: Vec<usize> = frames.split_last()?.1.iter().skip(1).rev().copied().collect();
    if matches!(tag.animation_direction, PingPong | PingPongReverse) {
        frames.extend(way_back);
    }
    let repeats = (tag.animation_repeat > 0).then_some(tag.animation_repeat);
    Some(PictureTag { name: tag.name.to_owned(), frames, repeats })
}
