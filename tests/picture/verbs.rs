//! What is shown and heard of shields, summonings, carried lights and the like.

use gloam::internals::diagnostic::SourceFile;
use gloam::internals::geometry::Vec2;
use gloam::internals::sound::{SoundBank, SoundCueTracker};
use gloam::internals::view::{ViewCounts, ViewState};
use gloam::internals::world::{Event, World};

use crate::support::{Draft, keys};

const LEGEND: &str = r#"'c': Creature("it"), 'p': Plate("door"), 'G': Gate("door"), 'z': Zone("far"),
    'L': Lever("door"), 'B': Beacon(embers: 0)"#;
const OPEN: &str = "........\n........\n........\n@...c...";
const WALLED: &str = "..#.....\n..#.....\n..#.....\n@.#.c...";

/// A game, watched and listened to.
struct Audience {
    world: World,
    view: ViewState,
    tracker: SoundCueTracker,
    events: Vec<Event>,
    cues: Vec<String>,
    most_particles: usize,
}

impl Audience {
    fn new(draft: &Draft) -> Self {
        let world = draft.start().world;
        let (view, (tracker, events, cues)) = (ViewState::new(&world), Default::default());
        Self { world, view, tracker, events, cues, most_particles: 0 }
    }

    fn hold(&mut self, ticks: u32, names: &str) -> &mut Self {
        for _ in 0..ticks {
            self.world.tick(keys(names));
            let events: Vec<_> = self.world.take_events().collect();
            self.view.after_tick(&self.world, &events);
            self.cues
                .extend(self.tracker.cues_for_tick(&self.world, &events).into_iter().map(|cue| cue.name));
            self.most_particles = self.most_particles.max(self.view.counts().particles);
            self.events.extend(events);
        }
        self
    }

    fn heard(&self, name: &str) -> usize {
        self.cues.iter().filter(|cue| *cue == name).count()
    }
}

fn draft(tiles: &str, fields: &str) -> Draft {
    Draft::new(tiles, LEGEND, &format!(r#"personality("it", #{{ {fields} }}); personality("other", #{{}});"#))
}

#[test]
fn what_a_creature_does_to_itself_shows_and_sounds_only_while_it_is_seen() {
    for (verb, cue) in [
        (r#"summon("other")"#, "summoned"),
        (r#"become("other")"#, "became"),
        ("vanish()", "vanished"),
        ("teleport(itself())", "teleported"),
        ("harm(itself(), 1), wait(0.9), heal(itself(), 1)", "healed"),
    ] {
        let brain = format!("brain: sequence([wait(0.1), {verb}, idle()])");
        let mut seen = Audience::new(&draft(OPEN, &brain));
        while seen.heard(cue) == 0 {
            assert!(seen.hold(1, "").world.now() < 90, "no {cue}");
        }
        assert!(seen.view.counts().particles > 0, "{verb}");
        let mut walled = Audience::new(&draft(WALLED, &brain));
        walled.hold(90, "");
        assert_eq!((walled.heard(cue), walled.most_particles), (0, 0), "{verb}");
    }
}

#[test]
fn a_hidden_creature_and_a_zone_are_neither_drawn_nor_heard() {
    let brain = r#"sequence([say("hm"), play("howl", 0.2), teleport(itself()), wait(0.2), vanish()])"#;
    let mut audience =
        Audience::new(&draft("....\n....\n@c..", &format!("look: #{{ hidden: true }}, brain: {brain}")));
    audience.view.reveal(true);
    assert_eq!(audience.hold(5, "").view.counts(), ViewCounts::default());
    assert!(audience.hold(90, "").world.creatures().is_empty());
    audience.cues.retain(|cue| cue != "land");
    assert_eq!((audience.cues.len(), audience.most_particles), (0, 0), "{:?}", audience.cues);

    let mut audience = Audience::new(&draft("....\n....\n@z..", ""));
    assert!(audience.hold(20, "right").events.iter().any(|event| matches!(event, Event::Signal { .. })));
    assert!(audience.cues.iter().all(|cue| cue == "land" || cue == "step"), "{:?}", audience.cues);
}

#[test]
fn a_creature_in_a_carried_light_is_drawn_exactly_when_its_script_is_told_that_it_is_seen() {
    let far = "@.............................#........c";
    let tiles = format!("{0}\n{0}\n{1}", ".".repeat(far.len()), far);
    let fields = r#"light: #{ radius: 4 }, body: #{ speed: 6, jump_up: 3 }, brain: parallel([
        move_to("player"), action("tell", |me| { if me.is_seen() { me.say("seen"); } RUNNING })])"#;
    let mut audience = Audience::new(&draft(&tiles, fields));
    let (mut farthest, mut hidden_ticks) = (0f32, 0);
    for _ in 0..240 {
        let is_drawn = audience.view.counts().rigs == 1;
        let distance = audience.world.creatures()[0].feet().x - audience.world.player().body.feet.x;
        audience.events.clear();
        assert_eq!(
            audience.hold(1, "").events.iter().any(|event| matches!(event, Event::Say { .. })),
            is_drawn
        );
        if is_drawn {
            farthest = farthest.max(distance);
        } else {
            hidden_ticks += 1;
        }
    }
    assert!(hidden_ticks > 0 && farthest > audience.world.lamp_radius() + 8.0, "{hidden_ticks} {farthest}");
}

#[test]
fn a_body_that_phases_shows_inside_rock_within_the_lamp_and_not_behind_it() {
    let tiles =
        ["..###################.....", "..###################.....", "@.###################....c"].join("\n");
    let mut audience =
        Audience::new(&draft(&tiles, "body: #{ flies: true, phases: true }, brain: steer(-6, 0)"));
    assert_eq!(audience.hold(10, "").view.counts().rigs, 0);
    assert_eq!(audience.hold(170, "").view.counts().rigs, 1);
    assert!((4.0..10.0).contains(&audience.world.creatures()[0].feet().x));
}

#[test]
fn a_clinging_body_goes_head_first_round_a_room_and_never_jerks() {
    let fields = r#"body: #{ clings: true, speed: 3 }, brain: walk("right", #{ walls: "follow" })"#;
    let mut audience = Audience::new(&draft(OPEN, fields));
    let (mut last, mut surfaces, mut ticks_on_surface) = (None::<(Vec2, Vec2)>, vec![None], 0);
    for tick in 0..400 {
        let own = audience.hold(1, "").world.creatures()[0].on_screen().unwrap().clone();
        let (centre, head) = (own.body.centre(), audience.view.head_of(1).unwrap());
        ticks_on_surface += 1;
        if surfaces.last() != Some(&own.locomotion.surface()) {
            surfaces.push(own.locomotion.surface());
            ticks_on_surface = 0;
        }
        let Some((last_centre, last_head)) = last.replace((centre, head)) else { continue };
        assert!(head.distance(last_head) < 0.35, "tick {tick}: from {last_head} to {head}");
        if ticks_on_surface > 20 && centre != last_centre {
            assert!((head - centre).dot((centre - last_centre).normalize()) > 0.2, "tick {tick}");
        }
    }
    assert_eq!(surfaces[..4], [None, Some(Vec2::NEG_X), Some(Vec2::Y), Some(Vec2::X)]);
}

#[test]
fn a_shield_a_blow_and_its_block_are_heard() {
    let fields = r#"brain: sequence([wait(0.1), shielded("all", idle())])"#;
    let mut audience = Audience::new(&draft("....\n....\n@c..", fields).set("player.strike_damage=1"));
    audience.hold(20, "").hold(20, "strike");
    assert_eq!(["shield_up", "player_strike", "blocked"].map(|cue| audience.heard(cue)), [1; 3]);
    assert!(audience.most_particles > 10);
}

#[test]
fn a_body_that_phases_through_rock_is_drawn_exactly_when_its_script_is_told_that_it_is_seen() {
    let tiles =
        ["..###################.....", "..###################.....", "@.###################....c"].join("\n");
    let fields = r#"body: #{ flies: true, phases: true }, brain: parallel([
        steer(-6, 0), action("tell", |me| { if me.is_seen() { me.say("seen"); } RUNNING })])"#;
    let (mut audience, mut drawn_ticks) = (Audience::new(&draft(&tiles, fields)), 0);
    for tick in 0..180 {
        let is_drawn = audience.view.counts().rigs == 1;
        audience.events.clear();
        let is_told = audience.hold(1, "").events.iter().any(|event| matches!(event, Event::Say { .. }));
        assert_eq!(is_told, is_drawn, "tick {tick}");
        drawn_ticks += u32::from(is_drawn);
    }
    assert!((30..150).contains(&drawn_ticks), "{drawn_ticks}");
}

#[test]
fn a_grab_and_a_hurl_are_heard() {
    let fields = r#"brain: sequence([grab("player"), wait(0.2), hurl(ahead(2)), idle()])"#;
    let mut audience = Audience::new(&draft("....\n....\n....\n@c..", fields));
    audience.hold(30, "");
    assert_eq!(["grabbed", "throw"].map(|cue| audience.heard(cue)), [1; 2]);
}

#[test]
fn a_stomp_and_a_stun_are_heard() {
    let fields =
        r#"contact: #{ stomp: true }, reactions: #{ stomped: sequence([stun("player", 1), vanish()]) }"#;
    let mut audience = Audience::new(&draft(".@.\n...\n...\n.c.", fields));
    audience.hold(40, "");
    assert_eq!(["stomped", "player_stunned"].map(|cue| audience.heard(cue)), [1; 2]);
}

#[test]
fn a_plate_and_its_gate_sound_unlike_a_lever() {
    let mut audience = Audience::new(&draft("......G\n......G\n@.p...G", ""));
    audience.hold(50, "right");
    assert_eq!(["plate_down", "plate_up", "gate", "lever"].map(|cue| audience.heard(cue)), [1, 1, 2, 0]);
    let mut audience = Audience::new(&draft("...G\n...G\n@L.G", ""));
    audience.hold(8, "right").hold(5, "use");
    assert_eq!(["gate", "lever"].map(|cue| audience.heard(cue)), [0, 1]);
}

#[test]
fn a_win_has_one_sound_whether_by_a_script_or_by_the_beacon() {
    let mut audience = Audience::new(&draft(OPEN, "brain: win()"));
    audience.hold(10, "");
    assert_eq!(["won", "beacon"].map(|cue| audience.heard(cue)), [1, 0]);
    let mut audience = Audience::new(&draft("...\n...\n@B.", ""));
    audience.hold(8, "right").hold(5, "use");
    assert_eq!(["won", "beacon"].map(|cue| audience.heard(cue)), [0, 1]);
}

#[test]
fn two_thousand_summoned_creatures_are_all_drawn_within_the_caps() {
    let script = r#"
        personality("blinker", #{ brain: teleport(itself()) });
        personality("it", #{ brain: action("swarm", |me| {
            for n in 0..100 { me.summon("blinker", #{ limit: 2000 }); }
        }) });"#;
    let mut audience = Audience::new(&Draft::new(OPEN, LEGEND, script));
    let counts = audience.hold(20, "").view.counts();
    assert_eq!((counts.rigs, counts.crowd), (40, 1961));
    assert!(audience.view.head_of(1).is_some(), "the summoner keeps its rig");
    assert_eq!((audience.most_particles, audience.heard("summoned")), (1500, 20));
}

#[test]
fn a_file_without_the_later_cues_gets_them_and_only_them_from_the_built_in_one() {
    let mut draft = draft(OPEN, "");
    let text = r#"(cues: { "blocked": [] })"#;
    draft.sources.files.insert("assets/sounds.ron".into(), SourceFile::new("assets/sounds.ron", text));
    let bank = SoundBank::read(&draft.content()).unwrap();
    assert_eq!(bank.cue_names().count(), 17);
    assert!(!bank.cue("stomped").unwrap().is_empty() && bank.cue("blocked").unwrap().is_empty());
    assert!(bank.cue("jump").is_none());
}

#[test]
fn a_hidden_captive_is_not_drawn_and_an_intangible_body_is() {
    let brain = r#"sequence([summon("other"), wait(0.1), grab("other", #{ hide: true }), wait(0.2), release(), idle()])"#;
    let mut audience = Audience::new(&draft(OPEN, &format!("body: #{{ intangible: true }}, brain: {brain}")));
    for (ticks, rigs) in [(4, 2), (8, 1), (12, 2)] {
        assert_eq!(audience.hold(ticks, "").view.counts().rigs, rigs);
    }
}

#[test]
fn a_player_who_is_sent_shows_and_sounds() {
    let mut audience = Audience::new(&draft(OPEN, r#"brain: sequence([send_to("player", [2, 4]), idle()])"#));
    audience.hold(5, "");
    assert!(audience.heard("teleported") == 1 && audience.most_particles > 0);
}
