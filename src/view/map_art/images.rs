//! The images that maps refer to.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use crate::content::Content;
use crate::diagnostic::Problem;
use crate::level::import::MAX_WARNINGS;
use crate::level::{ArtImage, Room};
use crate::look::Colour;
use crate::media::{Image, MediaError, MediaFault, Picture};
use crate::view::gpu::GpuTexture;

/// The map's file, the path from it, and the transparent colour.
type ImageKey = (Rc<str>, Rc<str>, Option<[u8; 3]>);

/// Each image as it last was when it could be read.
#[derive(Clone, Default)]
pub struct ArtImages(Rc<BTreeMap<ImageKey, Rc<ArtTexture>>>);

pub struct ArtTexture {
    picture: Arc<Picture>,
    /// A copy without the transparent colour, if there is one.
    keyed: Option<Image>,
    texture: OnceCell<GpuTexture>,
}

impl ArtTexture {
    pub fn new(picture: Arc<Picture>, transparent: Option<Colour>) -> Rc<Self> {
        let keyed = transparent.map(|Colour(key)| {
            let Image { size, pixels } = picture.first();
            let cleared = |&pixel: &[u8; 4]| if pixel[..3] == key { [0; 4] } else { pixel };
            Image { size: *size, pixels: pixels.iter().map(cleared).collect() }
        });
        Rc::new(Self { picture, keyed, texture: OnceCell::new() })
    }

    pub fn image(&self) -> &Image {
        self.keyed.as_ref().unwrap_or(self.picture.first())
    }

    pub fn texture(&self) -> &GpuTexture {
        self.texture.get_or_init(|| GpuTexture::new(self.image()))
    }
}

impl ArtImages {
    pub fn adopt(&mut self, content: &Content) {
        let mut images = BTreeMap::new();
        for (room, image) in images_of(content) {
            let key = key_of(room, image);
            let texture = match (picture_of(content, room, image), self.0.get(&key)) {
                (Ok(picture), Some(old)) if Arc::ptr_eq(&picture, &old.picture) => Rc::clone(old),
                (Ok(picture), _) => ArtTexture::new(picture, image.transparent),
                (Err(_), Some(old)) => Rc::clone(old),
                (Err(_), None) => continue,
            };
            images.insert(key, texture);
        }
        self.0 = Rc::new(images);
    }

    pub fn get(&self, room: &Room, image: &ArtImage) -> Option<Rc<ArtTexture>> {
        self.0.get(&key_of(room, image)).cloned()
    }
}

/// An image that is missing or of an unknown format is only a warning, since a map plays without its art.
pub fn check_map_art(content: &Content) -> Vec<Problem> {
    let levels = content.rooms().filter_map(|(_, room)| room.art.as_ref());
    let unread = levels.filter_map(|art| art.level.get().err());
    let mut problems: Vec<Problem> = unread.take(MAX_WARNINGS).cloned().map(Problem::into_warning).collect();
    let faults = images_of(content)
        .filter_map(|(room, image)| Some((room, image, picture_of(content, room, image).err()?)));
    for (room, image, error) in faults.take(MAX_WARNINGS) {
        let spot = room.source.position_at(image.byte);
        problems.push(match error.fault {
            MediaFault::Unusable(_) => room.source.error(spot, format!("the image {error}")),
            _ => room.source.warning(spot, format!("some of this map's art is not drawn: {error}")),
        });
    }
    problems.sort();
    problems.dedup();
    problems
}

/// Each once, with a room that uses it.
fn images_of(content: &Content) -> impl Iterator<Item = (&Room, &ArtImage)> {
    let levels = content.rooms().filter_map(|(_, room)| Some((room, room.art.as_ref()?.level.get().ok()?)));
    let mut met = BTreeSet::new();
    let all = levels.flat_map(|(room, level)| level.images.iter().map(move |image| (room, image)));
    all.filter(move |(room, image)| met.insert(key_of(room, image)))
}

fn key_of(room: &Room, image: &ArtImage) -> ImageKey {
    (Rc::clone(&room.source.name), Rc::clone(&image.path), image.transparent.map(|colour| colour.0))
}

fn picture_of(content: &Content, room: &Room, image: &ArtImage) -> Result<Arc<Picture>, MediaError> {
    content.media.picture(&content.media.beside(&room.source.name, &image.path)?)
}
