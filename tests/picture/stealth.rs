//! What the player is told of being hidden.

use gloam::internals::view::{Exposure, ViewState};

use crate::support::{Draft, keys};

const LEGEND: &str = r#"'g': Spawn(kind: "guard", facing: Left), 'b': Creature("guard"), '+': Shelter, 'r': Reeds, 'l': Light,
    'm': Spawn(kind: "mole", facing: Left)"#;
const GUARD: &str = r#"
    personality("guard", #{
        senses: #{ range: 20, notice: 1, persistence: 1 },
        brain: selector([when(knows(prey()), idle()), idle()]),
    });
    personality("mole", #{ extends: "guard", senses: #{ range: 6 } });"#;

/// Each exposure in turn, as these keys are held for so many ticks.
fn exposures(tiles: &str, presses: &[(u32, &str)]) -> Vec<Exposure> {
    let mut world = Draft::new(tiles, LEGEND, GUARD).start().world;
    let (mut view, mut shown) = (ViewState::new(&world), Vec::new());
    for &(ticks, names) in presses {
        for _ in 0..ticks {
            world.tick(keys(names));
            let events: Vec<_> = world.take_events().collect();
            view.after_tick(&world, &events);
            shown.push(view.exposure());
        }
    }
    shown.dedup();
    shown
}

#[test]
fn a_guard_in_sight_notices_and_then_sees_the_player() {
    assert_eq!(exposures("......\n@....g", &[(90, "")]), [Exposure::Glimpsed, Exposure::Seen]);
}

#[test]
fn behind_a_guard_only_the_lamp_counts() {
    assert_eq!(exposures("......\n@..b..", &[(90, ""), (90, "lamp")]), [Exposure::Lit, Exposure::Dim]);
}

#[test]
fn a_guard_beyond_the_lamp_is_not_given_away() {
    assert_eq!(exposures("@................g", &[(120, "")]), [Exposure::Lit]);
}

#[test]
fn a_shelter_hides_the_player_from_a_guard_that_has_seen_them() {
    let shown = exposures("........\n+@.....g", &[(90, ""), (30, "left")]);
    assert!(shown.ends_with(&[Exposure::Seen, Exposure::Concealed]), "{shown:?}");
}

#[test]
fn shutting_the_lamp_loses_a_short_sighted_hunter_which_then_gives_up() {
    let shown = exposures(".....\n@...m", &[(90, ""), (120, "lamp")]);
    assert_eq!(shown, [Exposure::Glimpsed, Exposure::Seen, Exposure::Hunted, Exposure::Dim]);
}

#[test]
fn a_light_shows_a_shuttered_player_and_cover_beats_it() {
    assert_eq!(exposures("......\n.@.l..", &[(30, "lamp")]), [Exposure::InLight]);
    assert_eq!(exposures("......\nr@rl.g", &[(90, "lamp")]).last(), Some(&Exposure::InCover));
}
