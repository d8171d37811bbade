//! Taking cover, and standing in the light.

use super::Player;
use crate::content::Content;
use crate::creature::{PlayerVisibility, is_lurking};
use crate::geometry::Cell;
use crate::level::Patch;
use crate::sight::light_reaches;
use crate::world::{Creature, World};

pub(super) fn update(player: &mut Player, content: &Content, now: u32) {
    let patches = &content.room(player.room).patches;
    let Player { body, controls, .. } = player;
    let is_low_or_still = body.grounded && (controls.crawling || body.is_still());
    let is_screened = match patches.cover_at(Cell::containing(body.centre())) {
        Some(Patch::Alcove) => true,
        Some(_) => is_low_or_still,
        None => false,
    };
    let is_in_cover = is_screened && !player.shines(content) && player.is_exposed();
    player.cover_since = is_in_cover.then(|| player.cover_since.unwrap_or(now));
}

impl Player {
    /// An open lamp gives away any cover. A player with no lamp is otherwise seen as if it were open.
    fn shines(&self, content: &Content) -> bool {
        self.lamp_open && content.game.player.has_lamp
    }

    /// In reeds or an alcove, in such a way that only a creature that saw them go in can find them.
    pub fn is_in_cover(&self) -> bool {
        self.cover_since.is_some()
    }
}

impl World {
    /// Whether cover hides a creature in the player's room from the player.
    pub fn is_lurking(&self, creature: &Creature) -> bool {
        let (traits, room) =
            (&self.ctx.personality(creature.kind).traits, self.content().room(creature.room));
        creature
            .tangible()
            .is_some_and(|own| is_lurking(traits, &own.body, &room.patches, self.player.body.eye()))
    }

    pub fn player_visibility(&self) -> PlayerVisibility {
        match self.player.cover_since {
            Some(since) if !self.player.shines(self.content()) => PlayerVisibility::InCover { since },
            _ => self.player_visibility_in_the_open(),
        }
    }

    /// What it would be with no cover.
    pub fn player_visibility_in_the_open(&self) -> PlayerVisibility {
        let Player { room, body, lamp_open, .. } = self.player;
        let is_in_carried_light = || {
            let mut lights = self.carried_lights(room);
            lights.any(|(at, light)| light_reaches(self.terrain(room), (at, light.radius), body.centre()))
        };
        let counts_carried = self.content().tuning.senses.carried_lights == 1;
        if lamp_open {
            PlayerVisibility::LampOpen
        } else if self.is_lit(room, body.centre()) || (counts_carried && is_in_carried_light()) {
            PlayerVisibility::InLight
        } else {
            PlayerVisibility::Dim
        }
    }
}
