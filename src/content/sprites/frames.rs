//! A sheet, an Aseprite file or a folder, as one list of frames and the animations that it names itself.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use glam::{UVec2, uvec2};

use crate::diagnostic::did_you_mean;
use crate::look::MAX_FRAMES;
use crate::media::{Image, Media, MediaError, Picture, PictureTag};

const FOLDER: &str = "sprites";
const EXTENSIONS: [&str; 7] = ["png", "aseprite", "ase", "gif", "jpg", "jpeg", "bmp"];

/// A rectangle of one of a file's images.
#[derive(Clone)]
pub struct SpriteFrame {
    pub picture: Arc<Picture>,
    /// Among the picture's own frames.
    pub index: usize,
    pub min: UVec2,
    pub size: UVec2,
}

pub type FrameKey = (usize, [u32; 2], [u32; 2]);

impl SpriteFrame {
    pub fn image(&self) -> &Image {
        &self.picture.frames[self.index].image
    }

    /// Equal for frames of one image, for as long as one of them is kept.
    pub fn image_key(&self) -> usize {
        std::ptr::from_ref(self.image()).addr()
    }

    /// The same for one rectangle of it.
    pub fn key(&self) -> FrameKey {
        (self.image_key(), self.min.into(), self.size.into())
    }

    /// A copy with at most `longest` pixels on a side, and its size.
    pub fn thumbnail(&self, longest: u32) -> (UVec2, Vec<u8>) {
        let step = self.size.max_element().div_ceil(longest);
        let pixels = self.rows().step_by(step as usize).flat_map(|row| row.iter().step_by(step as usize));
        ((self.size + step - 1) / step, pixels.flatten().copied().collect())
    }

    fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        let (image, Self { min, size, .. }) = (self.image(), self);
        let rows = image.pixels.chunks_exact(image.size.x as usize).skip(min.y as usize);
        rows.take(size.y as usize).map(|row| &row[min.x as usize..][..size.x as usize])
    }

    fn is_blank(&self) -> bool {
        self.rows().flatten().all(|pixel| pixel[3] == 0)
    }

    /// The same without its transparent margins, unless it is blank.
    fn trimmed(&self) -> Self {
        let (mut min, mut max) = (self.size, UVec2::ZERO);
        for (row, y) in self.rows().zip(0..) {
            let is_drawn = |pixel: &[u8; 4]| pixel[3] > 0;
            if let Some((left, right)) = row.iter().position(is_drawn).zip(row.iter().rposition(is_drawn)) {
                (min, max) = (min.min(uvec2(left as u32, y)), max.max(uvec2(right as u32, y) + 1));
            }
        }
        if max == UVec2::ZERO {
            self.clone()
        } else {
            Self { min: self.min + min, size: max - min, ..self.clone() }
        }
    }
}

/// How a sheet is cut.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Grid {
    pub frame: [u32; 2],
    pub spacing: u32,
}

/// The field of the look that is at fault, and why.
pub(super) type LookFault = (String, String);

pub(super) struct FrameSet {
    pub frames: Vec<SpriteFrame>,
    /// Tags or subfolders. With none, one with no name holds every frame.
    pub tags: Vec<PictureTag>,
    trimmed: Vec<OnceCell<SpriteFrame>>,
}

impl FrameSet {
    pub fn load(media: &Media, name: &str, grid: Option<Grid>) -> Result<Self, LookFault> {
        let path = if Path::new(name).has_root() { name.to_owned() } else { format!("{FOLDER}/{name}") };
        let mut files = if is_image(name) { Vec::new() } else { media.list(&path) };
        files.retain(|file| is_image(file));
        files.sort_by_cached_key(|file| natural_key(file));
        let mut set = Self { frames: Vec::new(), tags: Vec::new(), trimmed: Vec::new() };
        if files.is_empty() {
            if media.asset(&path).is_err_and(|error| error.is_missing()) {
                return Err(("sprite".into(), no_such_sprite(media, name)));
            }
            set.add_file(media, &path, grid, |_| String::new())?;
        }
        for file in &files {
            set.add_file(media, &format!("{path}/{file}"), grid, |count| animation_name(file, count))?;
        }
        set.trimmed.resize_with(set.frames.len(), Default::default);
        Ok(set)
    }

    /// The part of a frame that is drawn on.
    pub fn trimmed(&self, frame: usize) -> &SpriteFrame {
        self.trimmed[frame].get_or_init(|| self.frames[frame].trimmed())
    }

    /// `name` gives the animation that an untagged file adds to, from its number of frames.
    fn add_file(
        &mut self,
        media: &Media,
        path: &str,
        grid: Option<Grid>,
        name: impl Fn(usize) -> String,
    ) -> Result<(), LookFault> {
        let unusable = |error: MediaError| ("sprite".to_owned(), error.to_string());
        let file = media.asset(path).map_err(unusable)?;
        let picture = media.picture(&file).map_err(unusable)?;
        let (size, cells) =
            cut(&picture, grid).map_err(|cause| ("frame".into(), format!("`{}` {cause}", file.name)))?;
        let (first, count) = (self.frames.len(), cells.x as usize * cells.y as usize * picture.frames.len());
        if first + count > MAX_FRAMES {
            let field = if cells == UVec2::ONE { "sprite" } else { "frame" };
            return Err((
                field.into(),
                format!("with `{}`, this sprite is over the limit of {MAX_FRAMES} frames", file.name),
            ));
        }
        let step = size + grid.map_or(0, |grid| grid.spacing);
        for index in 0..picture.frames.len() {
            for cell in 0..cells.x * cells.y {
                let min = uvec2(cell % cells.x, cell / cells.x) * step;
                self.frames.push(SpriteFrame { picture: Arc::clone(&picture), index, min, size });
            }
        }
        for tag in &picture.tags {
            let frames = tag.frames.iter().map(|frame| first + frame).collect();
            self.tags.push(PictureTag { name: tag.name.clone(), frames, repeats: tag.repeats });
        }
        if picture.tags.is_empty() {
            // A sheet's last row is often not full.
            let drawn =
                self.frames[first..].iter().rposition(|frame| cells == UVec2::ONE || !frame.is_blank());
            let (name, frames) = (name(count), first..=first + drawn.unwrap_or(0));
            match self.tags.iter_mut().rfind(|tag| tag.name.eq_ignore_ascii_case(&name)) {
                Some(tag) => tag.frames.extend(frames),
                None => self.tags.push(PictureTag { name, frames: frames.collect(), repeats: None }),
            }
        }
        Ok(())
    }
}

/// The size of a frame, and how many there are across and down. The error follows the file's name.
fn cut(picture: &Picture, grid: Option<Grid>) -> Result<(UVec2, UVec2), String> {
    let whole = picture.first().size;
    let Some(Grid { frame, spacing }) = grid.filter(|grid| UVec2::from(grid.frame) != whole) else {
        return Ok((whole, UVec2::ONE));
    };
    let (size, UVec2 { x, y }) = (UVec2::from(frame), whole);
    if picture.frames.len() > 1 {
        return Err(format!("has frames of its own, {x} by {y} pixels; leave `frame` out"));
    }
    // The last frame may have a gap after it, or not.
    let (cells, left_over) = ((whole + spacing) / (size + spacing), (whole + spacing) % (size + spacing));
    if cells.min_element() == 0 || left_over.max_element() > spacing {
        let gaps = if spacing > 0 { format!(" with {spacing} between them") } else { String::new() };
        return Err(format!(
            "is {x} by {y} pixels, which frames of {} by {}{gaps} do not fit evenly",
            size.x, size.y
        ));
    }
    Ok((size, cells))
}

fn is_image(file: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&&*extension.to_ascii_lowercase()))
}

/// `run/2.png` and `run_2.png` are both of `run`. A file of several frames is an animation by itself.
fn animation_name(file: &str, frames: usize) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    match stem.rsplit_once('/') {
        Some((folder, _)) => folder.to_owned(),
        None if frames > 1 => stem.to_owned(),
        None => stem.trim_end_matches(|c: char| !c.is_alphabetic()).to_owned(),
    }
}

/// Puts `2.png` before `10.png`, in any letter case.
fn natural_key(file: &str) -> Vec<(usize, Vec<u8>)> {
    let lower = file.to_lowercase();
    let runs = lower.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| {
        let digits = &run[run.iter().take_while(|&&byte| byte == b'0').count()..];
        if run[0].is_ascii_digit() { (digits.len(), digits.to_vec()) } else { (usize::MAX, run.to_vec()) }
    };
    runs.map(key).collect()
}

/// Every image and folder that `sprite` may name.
pub fn sprite_names(media: &Media) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in media.list(FOLDER).into_iter().filter(|file| is_image(file)) {
        names.extend(file.match_indices('/').map(|(slash, _)| file[..slash].to_owned()));
        names.insert(file);
    }
    names
}

fn no_such_sprite(media: &Media, name: &str) -> String {
    let hint = did_you_mean(name, sprite_names(media).iter().map(String::as_str));
    format!("there is no sprite `{name}` in assets/{FOLDER}{hint}")
}
