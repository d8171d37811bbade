//! The shipped game as a whole, its ending, and its sound.

mod bot;
mod journal;
mod shipped;
mod sound;
#[path = "../support/mod.rs"]
mod support;
mod templates;

use std::path::Path;
use std::rc::Rc;

use gloam::internals::content::{self, Content, LoadOptions};
use gloam::internals::files::ContentFolder;

fn shipped() -> Rc<Content> {
    let (sources, mut problems) =
        (ContentFolder::find(Some(Path::new(env!("CARGO_MANIFEST_DIR"))), None).read(), Vec::new());
    let content = content::load(&sources, &LoadOptions::default(), &mut problems);
    Rc::new(content.unwrap_or_else(|| panic!("{}", support::rendered(&problems))))
}
