//! What is heard, measured on the mixer's samples.

use std::sync::mpsc::channel;

use gloam::internals::diagnostic::SourceFile;
use gloam::internals::sound::{
    Mixer, MixerMessage, SAMPLE_RATE, SoundBank, SoundCue, SoundCueTracker, check,
};

use crate::shipped;
use crate::support::{Draft, keys};

/// Left and right samples.
fn render(messages: impl IntoIterator<Item = MixerMessage>, seconds: f32) -> [Vec<f32>; 2] {
    let (sender, receiver) = channel();
    for message in messages {
        sender.send(message).unwrap();
    }
    let mut samples = vec![0.0; (seconds * SAMPLE_RATE) as usize * 2];
    let mut mixer = Mixer::new(receiver);
    for block in samples.chunks_mut(1024) {
        mixer.fill(block);
    }
    [0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().collect())
}

fn play(bank: &SoundBank, name: &str, pan: f32) -> MixerMessage {
    MixerMessage::Play(
        bank.cue(name).unwrap().clone(),
        SoundCue { name: name.into(), gain: 1.0, pan, pitch: 1.0 },
    )
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

fn with_sounds(text: &str) -> Draft {
    let mut draft = Draft::new("@", "", "");
    draft.sources.files.insert("assets/sounds.ron".into(), SourceFile::new("assets/sounds.ron", text));
    draft
}

#[test]
fn a_tone_has_its_pitch_side_and_volume_and_dies_away() {
    let bank = SoundBank::read(
        &with_sounds("(cues: {\"a\": [(pitch: (500, 500), length: 1, volume: 0.4)]})").content(),
    )
    .unwrap();
    let play = |pan| play(&bank, "a", pan);
    let [left, right] = render([play(-1.0)], 4.0);
    let rises = left[..9600].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!((96..=104).contains(&rises), "{rises} cycles in a fifth of a second");
    assert!((0.35..0.5).contains(&peak(&left)) && peak(&right) < 0.001 && peak(&left[170_000..]) < 0.001);
    assert!(peak(&render([MixerMessage::Volume(0.0), play(0.0)], 0.5)[0][3000..]) == 0.0);
}

#[test]
fn every_shipped_sound_is_audible_and_no_pile_of_them_clips() {
    let content = shipped();
    let bank = SoundBank::read(&content).unwrap();
    let play = |name| play(&bank, name, 0.0);
    for name in bank.cue_names() {
        let loudest = peak(&render([play(name)], 1.0)[0]);
        assert!((0.03..0.85).contains(&loudest), "{name}: {loudest}");
    }
    assert!(peak(&render(bank.cue_names().map(play), 0.5)[0]) <= 1.0);
    for theme in content.rooms().filter_map(|(_, room)| room.theme.as_deref()).chain(["storm", "rain"]) {
        let [left, _] =
            render([MixerMessage::Ambience(vec![(bank.ambience(theme).expect(theme).clone(), 1.0)])], 2.0);
        assert!((0.01..0.6).contains(&peak(&left[72_000..])), "{theme}");
    }
}

/// Every cue in the first second.
fn heard(tiles: &str, presses: &str) -> Vec<SoundCue> {
    let script = "personality(\"singer\", #{ brain: sequence([play(\"howl\", 5), idle()]) });";
    let (mut world, mut tracker) =
        (Draft::new(tiles, "'w': Creature(\"singer\")", script).start().world, SoundCueTracker::default());
    let listen = |_| {
        world.tick(keys(presses));
        let events: Vec<_> = world.take_events().collect();
        tracker.cues_for_tick(&world, &events)
    };
    (0..60).flat_map(listen).collect()
}

#[test]
fn a_creature_is_heard_on_its_own_side_and_only_while_it_is_seen() {
    let howls = |tiles| {
        heard(tiles, "")
            .into_iter()
            .filter(|cue| cue.name == "howl")
            .map(|cue| cue.pan.signum())
            .collect::<Vec<_>>()
    };
    assert_eq!(howls("......\nw....@"), [-1.0]);
    assert_eq!(howls("......\n@....w"), [1.0]);
    assert_eq!(howls("...#..\n@..#.w"), [] as [f32; 0]);
}

#[test]
fn what_the_player_does_is_heard_and_has_a_shipped_sound() {
    let bank = SoundBank::read(&shipped()).unwrap();
    let names: Vec<String> = heard("..........\n..........\n..........\n@.......*.", "right jump lamp throw")
        .into_iter()
        .map(|cue| cue.name)
        .collect();
    for expected in ["jump", "land", "step", "lamp_shut", "throw", "stone", "ember"] {
        assert!(
            names.iter().any(|name| name == expected) && bank.cue(expected).is_some(),
            "{expected} in {names:?}"
        );
    }
}

#[test]
fn a_mistake_in_the_sounds_names_its_line() {
    for (layer, cause) in [
        ("(pich: (1, 2))", "did you mean `pitch`?"),
        ("(volume: NaN)", "the volume must be from 0 to 1"),
        ("(wave: Square)", "Sine, Triangle"),
    ] {
        let problems = check(&with_sounds(&format!("(cues: {{\"a\": [\n{layer}]}})")).content());
        assert!(problems[0].message.contains(cause) && problems[0].position.line == 2, "{problems:?}");
    }
}
