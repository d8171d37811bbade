//! The shipped game as a whole, its ending, and its sound.

mod bot;
mod journal;
mod shipped;
mod sound;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::rc::Rc;

use gloam::internals::content::{self, Content, Demands};
use gloam::internals::files::Folder;

fn shipped() -> Rc<Content> {
    let (sources, mut problems) =
        (Folder::find(Some(Path::new(env!("CARGO_MANIFEST_DIR"))), None).read(), Vec::new());
    let content = content::load(&sources, &Demands::default(), &mut problems);
    Rc::new(content.unwrap_or_else(|| panic!("{}", support::rendered(&problems))))
}
