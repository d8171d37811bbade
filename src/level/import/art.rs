//! Which parts of a level's art give way to things that Gloam draws.

use super::ClassifiedMapObject;
use super::mapping::ImportMappingRole;
use crate::level::{LegendItem, Patch, Room};

/// Whether it is drawn by Gloam, or by nobody, whatever the scripts say. A door, a lamp or a pool keeps its picture.
pub(super) fn gives_way(object: &ClassifiedMapObject) -> bool {
    match object.role() {
        Some(ImportMappingRole::Player | ImportMappingRole::Ember) => true,
        Some(ImportMappingRole::Legend(LegendItem::Exit { .. } | LegendItem::Light { .. })) => false,
        Some(ImportMappingRole::Legend(item)) => Patch::of(item).is_none() && item.kind().is_none(),
        _ => false,
    }
}

/// Takes an object's picture out of its room's art.
pub fn hide_art_of(object: &ClassifiedMapObject, room: &mut Room) {
    if let (Some(art), Some(piece)) = (&mut room.art, object.piece()) {
        art.replaced.push(piece);
    }
}
