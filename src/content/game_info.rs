//! What a game calls itself and its things, and which of Gloam's own parts it keeps.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::behaviour::SourceLocation;
use crate::look::Look;
use crate::physics::Key;

/// `assets/game.ron`, which explains each field. The default is the released game.
#[derive(Clone)]
pub struct GameInfo {
    /// A game with a title of its own is given none of Gloam's story.
    pub title: Option<String>,
    /// Letters, digits, `-` and `_`. It names the folder of the saved game.
    pub id: Option<String>,
    pub tagline: Option<String>,
    pub ending_title: Option<String>,
    pub ending: Option<String>,
    /// A path from `assets`, and where it was written.
    pub font: Option<(String, SourceLocation)>,
    pub has_rain: bool,
    pub has_darkness: bool,
    pub player: PlayerInfo,
    pub pickup: ThingInfo,
    pub beacon: ThingInfo,
    pub shelter: ThingInfo,
    pub hud: HudParts,
}

#[derive(Clone)]
pub struct PlayerInfo {
    pub look: Option<WrittenLook>,
    pub has_lamp: bool,
    pub has_stones: bool,
}

/// Something that rooms place, which a game may rename.
#[derive(Clone)]
pub struct ThingInfo {
    pub name: String,
    pub plural: String,
    /// What the player does to it.
    pub verb: String,
    pub look: Option<WrittenLook>,
}

#[derive(Clone)]
pub struct WrittenLook {
    pub look: Rc<Look>,
    /// Where each field is, by a path such as `sprite` or `animations.run`.
    pub sites: BTreeMap<String, SourceLocation>,
}

#[derive(Clone, Copy)]
pub struct HudParts {
    pub health: bool,
    pub pickups: bool,
    pub keys: bool,
}

impl Default for GameInfo {
    fn default() -> Self {
        let thing = |name: &str, verb: &str| ThingInfo {
            name: name.into(),
            plural: format!("{name}s"),
            verb: verb.into(),
            look: None,
        };
        Self {
            title: None,
            id: None,
            tagline: None,
            ending_title: None,
            ending: None,
            font: None,
            has_rain: true,
            has_darkness: true,
            player: PlayerInfo { look: None, has_lamp: true, has_stones: true },
            pickup: thing("ember", "gather"),
            beacon: thing("beacon", "light"),
            shelter: thing("shelter", "rest"),
            hud: HudParts { health: true, pickups: true, keys: true },
        }
    }
}

impl GameInfo {
    /// For the window.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Gloam")
    }

    /// The title screen's heading, and what is under it.
    pub fn title_screen(&self) -> (String, Vec<String>) {
        let Self { pickup, beacon, .. } = self;
        let story =
            format!("Gather the {}. {} the {}.", pickup.plural, capitalised(&beacon.verb), beacon.name);
        let tagline = self.tagline.as_deref().unwrap_or(if self.title.is_none() { &story } else { "" });
        (self.title.clone().unwrap_or("G L O A M".into()), tagline.lines().map(str::to_owned).collect())
    }

    /// The same for the ending.
    pub fn ending_screen(&self, has_beacon: bool) -> (String, Vec<String>) {
        let is_gloams = has_beacon && self.title.is_none() && self.beacon.name == "beacon";
        let (heading, text) = if is_gloams {
            ("The beacon is lit", "Far out on the water, other lights answer.")
        } else {
            ("You have won", "")
        };
        let lines = self.ending.as_deref().unwrap_or(text).lines().map(str::to_owned).collect();
        (self.ending_title.as_deref().unwrap_or(heading).to_owned(), lines)
    }

    pub fn uses_key(&self, key: Key) -> bool {
        match key {
            Key::Lamp => self.player.has_lamp,
            Key::Throw => self.player.has_stones,
            _ => true,
        }
    }

    /// The part that changes what happens, and not only what is shown.
    pub(super) fn rules(&self) -> [bool; 3] {
        [self.has_rain, self.player.has_lamp, self.player.has_stones]
    }
}

impl ThingInfo {
    /// For the start of a sentence.
    pub fn label(&self) -> String {
        capitalised(&self.name)
    }

    pub fn plural_label(&self) -> String {
        capitalised(&self.plural)
    }
}

fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}
