//! Two games on one folder.

use gloam::internals::app::{Settings, TypedStorageFile};
use gloam::internals::creature::Effect;

use super::{Sitting, When, in_start};
use crate::support::folder::GameFolder;

const HALL: &str = "@.*.*.*.*.S..S..b..b";

fn two() -> (Sitting, Sitting) {
    let first = Sitting::new(HALL);
    let second = Sitting::open(&first.folder);
    (first, second)
}

#[test]
fn a_game_knows_of_another_for_just_as_long_as_that_runs() {
    let (first, second) = two();
    assert_eq!((first.slot.is_open_elsewhere, second.slot.is_open_elsewhere), (false, true));
    let folder = first.folder.clone();
    drop(first);
    assert!(Sitting::open(&folder).slot.is_open_elsewhere);
    drop(second);
    // A process that another test is starting has a copy of every open file for a moment.
    let is_free = |_| !Sitting::open(&folder).slot.is_open_elsewhere;
    assert!((0..500).any(is_free));
}

#[test]
fn each_keeps_what_the_other_has_saved_and_says_so() {
    let (mut first, mut second) = two();
    first.visit("start", 2, 0);
    first.visit("start", 10, 0);
    first.apply(Effect::Toggle("door".into()));
    first.apply(Effect::Remove(1));
    assert_eq!(first.save(), None);
    second.visit("start", 4, 0);
    assert!(second.save().unwrap().contains("Another game"));
    second.visit("start", 6, 0);
    assert_eq!(second.save(), None);

    let both = Sitting::open(&first.folder);
    assert_eq!((both.count(), both.loose("start"), both.shelter()), (3, vec![(8, 0)], in_start(10, 0)));
    assert_eq!((both.is_open("door"), both.bosses()), (true, vec![(19, Some(19))]));
    assert_eq!(both.game.world.ticks_played(), 4);

    second.visit("start", 13, 0);
    second.save();
    first.apply(Effect::Toggle("door".into()));
    assert!(first.save().is_some());
    let both = Sitting::open(&first.folder);
    assert_eq!((both.count(), both.shelter(), both.is_open("door")), (3, in_start(13, 0), false));
}

#[test]
fn they_count_no_ember_twice_when_only_one_has_seen_an_edit() {
    for is_first_last in [true, false] {
        let (mut first, mut second) = two();
        first.visit("start", 2, 0);
        second.visit("start", 2, 0);
        second.visit("start", 4, 0);
        first.edit(When::Live, &format!("@..{}", &HALL[1..]));
        for sitting in if is_first_last { [&mut second, &mut first] } else { [&mut first, &mut second] } {
            sitting.save();
        }
        let both = Sitting::open(&first.folder);
        assert_eq!((both.count(), both.loose("start")), (2, vec![(8, 0), (10, 0)]));
    }
}

#[test]
fn starting_again_keeps_aside_what_another_game_has_saved() {
    let (mut first, mut second) = two();
    first.visit("start", 2, 0);
    first.save();
    let theirs = first.folder.read("data/save.ron");
    assert!(second.slot.replace(&second.game.world).unwrap().unwrap().contains("save.ron.replaced-1"));
    assert_eq!(first.folder.read("data/save.ron.replaced-1"), theirs);
    assert_eq!(Sitting::open(&first.folder).count(), 0);
}

#[test]
fn a_save_that_a_newer_gloam_writes_meanwhile_is_kept() {
    let mut sitting = Sitting::new(HALL);
    sitting.folder.write("data/save.ron", "(version: 99)");
    assert!(sitting.save().unwrap().contains("save.ron.newer-1"));
    assert_eq!(sitting.folder.read("data/save.ron.newer-1"), "(version: 99)");
}

#[test]
fn changes_to_the_settings_are_all_kept_however_they_race() {
    let folder = GameFolder::empty();
    let file = || TypedStorageFile::<Settings>::at(Some(folder.path("settings.ron")));
    let change = |set: fn(&mut Settings, u32)| {
        let (mut file, mut base) = (file(), Settings::default());
        for value in 31..=40 {
            let mut ours = base.clone();
            set(&mut ours, value);
            file.update(|theirs| ours.merged(&base, theirs.unwrap_or(ours.clone()))).unwrap();
            base = ours;
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| change(|settings, value| settings.volume = value));
        change(|settings, value| settings.speed = value);
    });
    let settings = file().load().unwrap().unwrap();
    assert_eq!((settings.volume, settings.speed), (40, 40));
}
