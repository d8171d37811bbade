//! The shipped game as a whole, its ending, and its sound.

mod bot;
mod journal;
mod playtests;
mod shipped;
mod soak;
mod sound;
#[path = "../support/mod.rs"]
mod support;
mod templates;

use std::path::Path;
use std::rc::Rc;

use gloam::internals::content::{self, Content, LoadOptions};
use gloam::internals::files::ContentFolder;

fn shipped() -> Rc<Content> {
    load(ContentFolder::find(Some(Path::new(env!("CARGO_MANIFEST_DIR"))), None))
}

fn load(mut folder: ContentFolder) -> Rc<Content> {
    let mut problems = Vec::new();
    let content = content::load(&folder.read(), &LoadOptions::default(), &mut problems);
    Rc::new(content.unwrap_or_else(|| panic!("{}", support::rendered(&problems))))
}
