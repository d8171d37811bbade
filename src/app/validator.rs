//! What can be found wrong with the assets on each save.

use crate::runner::ContentValidator;
use crate::sound::SoundChecker;
use crate::view::check_assets;

pub fn asset_validator() -> ContentValidator {
    let mut sounds = SoundChecker::default();
    Box::new(move |content| [check_assets(content), sounds.check(content)].concat())
}
