//! How long things take, beside other crates where there are any.

mod baking;
mod checking;
#[path = "../common/mod.rs"]
mod common;
mod crowds;
mod dragging;
mod edits;
mod large_edits;
mod playtests;
mod rays;
mod rewinding;
mod searches;
mod simulating;
mod trees;
mod window;

fn main() {
    common::harness::run(&[
        ("tree", trees::beside_bonsai),
        ("search", searches::one_route),
        ("pursuers", searches::many_pursuers),
        ("fan", rays::beside_parry),
        ("probes", rays::probes),
        ("bake", baking::bake),
        ("simulate", baking::beside_simulating),
        ("check", checking::ldtk_projects),
        ("playtest", playtests::shipped_rooms),
        ("extremes", baking::extremes),
        ("repair", baking::repair),
        ("crowd", crowds::on_screen),
        ("wolves", crowds::wolves),
        ("horde", crowds::horde),
        ("closures", crowds::closures),
        ("walkers", crowds::walkers),
        ("settled", crowds::settled),
        ("restless", crowds::restless),
        ("scaling", crowds::scaling),
        ("edits", edits::save_to_tick),
        ("cave_edits", large_edits::cave),
        ("extreme_edits", large_edits::extremes),
        ("watching", large_edits::watching),
        ("window_edits", window::memory_over_edits),
        ("frame", window::frame),
        ("start", window::start_up),
        ("rewind", rewinding::seek_and_ghost),
        ("drag", dragging::number_to_ghost),
    ]);
}
