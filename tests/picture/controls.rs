//! The window's keys and clock, without the window.

use std::time::Duration;

use gloam::internals::app::{KeyBindings, KeyboardInput, TickAccumulator};
use gloam::internals::physics::Key;
use gloam::internals::view::{AutoQuality, Quality};
use macroquad::input::KeyCode;

fn ticks<const N: usize>(keyboard: &mut KeyboardInput) -> [String; N] {
    [(); N].map(|()| {
        keyboard.next_tick(&KeyBindings::default()).keys().map(Key::name).collect::<Vec<_>>().join(" ")
    })
}

fn tap(keyboard: &mut KeyboardInput, code: KeyCode) {
    keyboard.press(code);
    keyboard.release_unless(|other| other != code);
}

#[test]
fn two_taps_between_ticks_are_both_seen() {
    let mut keyboard = KeyboardInput::default();
    keyboard.press(KeyCode::D);
    tap(&mut keyboard, KeyCode::Space);
    tap(&mut keyboard, KeyCode::Space);
    assert_eq!(ticks(&mut keyboard), ["right jump", "right", "right jump", "right", "right"]);
}

#[test]
fn a_key_is_held_while_either_of_its_bindings_is() {
    let mut keyboard = KeyboardInput::default();
    keyboard.press(KeyCode::Left);
    tap(&mut keyboard, KeyCode::A);
    assert_eq!(ticks(&mut keyboard), ["left", "left"]);
    keyboard.release_unless(|_| false);
    assert_eq!(ticks(&mut keyboard), [""]);
}

#[test]
fn a_second_is_sixty_ticks_at_any_frame_rate() {
    for rate in [7, 30, 60, 144, 240] {
        let mut pacer = TickAccumulator::default();
        let ticks: u32 = (0..rate * 10).map(|_| pacer.ticks_for(Duration::from_secs(1) / rate, 1.0)).sum();
        assert!((599..=600).contains(&ticks), "{ticks} at {rate}");
    }
}

#[test]
fn game_speed_changes_how_many_ticks_run() {
    assert_eq!(TickAccumulator::default().ticks_for(Duration::from_millis(210), 0.5), 6);
}

#[test]
fn the_game_does_not_race_after_a_stall() {
    let mut pacer = TickAccumulator::default();
    assert!(pacer.ticks_for(Duration::from_secs(30), 1.0) <= 15);
    assert!(pacer.ticks_for(Duration::from_millis(16), 1.0) <= 1);
}

#[test]
fn the_picture_gives_up_smoothing_then_fine_shadows_then_sharpness_only_when_frames_stay_slow() {
    let after = |frames: &[u64]| {
        let mut governor = AutoQuality::new(Quality::High);
        frames.iter().cycle().take(200).for_each(|&ms| governor.record_frame(Duration::from_millis(ms)));
        governor.quality.name()
    };
    let frames: [&[u64]; 5] = [&[16], &[16, 16, 5000], &[30], &[50], &[300]];
    assert_eq!(frames.map(after), ["high", "high", "medium", "low", "lowest"]);
}

#[test]
fn the_picture_gets_better_again_after_a_slow_spell_and_tries_ever_less_often() {
    let mut auto = AutoQuality::new(Quality::Medium);
    let mut after = |frames: u32, ms: u64| {
        for _ in 0..frames {
            auto.record_frame(Duration::from_millis(ms));
        }
        auto.quality.name()
    };
    assert_eq!([after(10, 50), after(500, 16), after(200, 16)], ["low", "low", "medium"]);
    assert_eq!([after(10, 50), after(2000, 16), after(600, 16)], ["low", "low", "medium"]);
    assert_eq!(after(100_000, 16), "medium");
    assert_eq!([after(10, 50), after(100_000, 25)], ["low", "low"]);
}
