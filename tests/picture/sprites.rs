//! Sprites: cutting their files, and choosing their frames.

use gloam::internals::content::{GAME_FILE, Motion};
use gloam::internals::creature::Subject;
use gloam::internals::geometry::{Facing, vec2};
use gloam::internals::media::Media;
use gloam::internals::view::{ViewState, check_assets};
use gloam::internals::world::{World, WorldCommand};

use crate::support::images::{Aseprite, CLEAR, RED, png};
use crate::support::{Draft, keys, rendered};

const ROOM: &str = "............\n............\n............\n............\n@.....c.....";
const IT: Subject = Subject::Creature(1);

/// A row of 16-pixel frames.
fn sheet(frames: u32) -> Vec<u8> {
    png(16 * frames, 16, |_, _| RED)
}

fn draft(files: &[(&str, Vec<u8>)], fields: &str) -> Draft {
    let mut draft =
        Draft::new(ROOM, "'c': Creature(\"it\")", &format!("personality(\"it\", #{{\n{fields} }});"));
    let files: Vec<_> = files.iter().map(|(name, bytes)| (format!("assets/sprites/{name}"), bytes)).collect();
    draft.sources.media = Media::in_memory(files.iter().map(|(name, bytes)| (&**name, (*bytes).clone())));
    draft
}

/// With a sheet of 16 frames.
fn animated(animations: &str, fields: &str) -> Draft {
    let look = format!("look: #{{ sprite: \"a.png\", frame: [16, 16], animations: #{{ {animations} }} }}");
    draft(&[("a.png", sheet(16))], &format!("{look},\n{fields}"))
}

struct Watch {
    world: World,
    view: ViewState,
}

impl Watch {
    fn new(draft: &Draft) -> Self {
        let world = draft.start().world;
        assert_eq!(rendered(&world.content().sprites().problems), "");
        Self { view: ViewState::new(&world), world }
    }

    /// Each frame that shows in turn, and for how many ticks.
    fn runs(&mut self, who: Subject, ticks: u32, held: &str) -> Vec<(usize, usize)> {
        let mut frames = Vec::new();
        for _ in 0..ticks {
            self.world.tick(keys(held));
            let events: Vec<_> = self.world.take_events().collect();
            self.view.after_tick(&self.world, &events);
            frames.push(self.view.sprite_frame(who).unwrap());
        }
        frames.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
    }

    fn frames(&mut self, who: Subject, ticks: u32, held: &str) -> Vec<usize> {
        self.runs(who, ticks, held).into_iter().map(|(frame, _)| frame).collect()
    }
}

#[test]
fn a_sheet_is_cut_in_reading_order_and_loops_without_its_blank_end() {
    let file = png(17, 11, |x, y| if x >= 6 && y >= 6 { CLEAR } else { RED });
    let look = "look: #{ sprite: \"a.png\", frame: [5, 5], spacing: 1, fps: 20, pixels: 10, offset: [1, 2] }";
    let mut watch = Watch::new(&draft(&[("a.png", file)], look));
    assert_eq!(watch.runs(IT, 16, "")[1..], [(1, 3), (2, 3), (3, 3), (0, 3), (1, 3)]);
    let kind = watch.world.creatures()[0].kind;
    let sprite = watch.world.content().sprites().of_kind(kind).unwrap();
    assert_eq!([2, 3].map(|frame| sprite.frame(frame).min.to_array()), [[12, 0], [0, 6]]);
    let [top_left, _, bottom_right, _] = sprite.corners(0, Facing::Right);
    assert_eq!([top_left, bottom_right], [vec2(-0.15, -0.3), vec2(0.35, 0.2)]);
    assert_eq!(sprite.corners(0, Facing::Left)[0], vec2(0.15, -0.3));
}

#[test]
fn with_no_pixels_a_sprite_is_fitted_to_its_body_by_what_is_drawn() {
    for (side, drawn, pixels) in [(16, 16, 16.0), (64, 14, 16.0), (64, 60, 64.0), (2, 2, 8.0)] {
        let file = png(side, side, |x, y| if x < drawn && y < drawn { RED } else { CLEAR });
        let content = draft(&[("a.png", file)], "look: #{ sprite: \"a.png\" }").content();
        let (kind, _) = content.personalities.iter().next().unwrap();
        assert_eq!(content.sprites().of_kind(kind).unwrap().pixels, pixels);
    }
}

#[test]
fn a_folders_frames_play_in_natural_order_however_it_is_laid_out() {
    for names in [
        ["Run/1.png", "Run/2.png", "Run/10.png", "Idle/0.png"],
        ["run_9.PNG", "run_010.png", "Run_11.png", "idle.png"],
        ["Hero Run (1).png", "Hero Run (2).png", "Hero Run (10).png", "Hero Idle (1).png"],
    ] {
        let paths = names.map(|name| format!("it/{name}"));
        let files: Vec<_> =
            paths.iter().zip(1..).map(|(path, width)| (&**path, png(width, 1, |_, _| RED))).collect();
        let mut watch = Watch::new(&draft(&files, "look: #{ sprite: \"it\" }, brain: walk(\"right\")"));
        let frames = watch.frames(IT, 22, "");
        let sprite = watch.world.content().sprites().of_kind(watch.world.creatures()[0].kind).unwrap();
        let widths: Vec<_> = frames.iter().map(|&frame| sprite.frame(frame).size.x).collect();
        assert!(widths.ends_with(&[1, 2, 3, 1]), "{names:?}: {widths:?}");
    }
}

#[test]
fn an_aseprite_file_keeps_its_timing_directions_and_repeats() {
    let file = Aseprite::new(4, 4, 50).tag("Idle", [0, 2], 2, 0).tag("Bow", [1, 2], 1, 2).filled(RED);
    let file = [("a.aseprite", file.frame(100).filled(RED).frame(200).filled(RED).bytes())];
    let mut watch = Watch::new(&draft(&file, "look: #{ sprite: \"a.aseprite\" }"));
    assert_eq!(watch.runs(IT, 40, "")[1..5], [(1, 6), (2, 12), (1, 6), (0, 3)]);
    let mut watch = Watch::new(&draft(&file, "look: #{ sprite: \"a.aseprite\" }, brain: pose(\"bow\")"));
    assert_eq!(watch.runs(IT, 100, ""), [(2, 12), (1, 6), (2, 12), (1, 70)]);
}

#[test]
fn artists_names_are_matched_to_motions() {
    let names = [
        "idleCrouch",
        "Hero_Idle",
        "run_left",
        "run_right",
        "hero jump down",
        "JumpUp",
        "Attack 1",
        "Take Hit",
        "DEATH",
    ];
    let animations = names.iter().zip(0..).map(|(name, frame)| format!("\"{name}\": [{frame}]"));
    let content = animated(&Vec::from_iter(animations).join(", "), "").content();
    let sprite = content.sprites().of_kind(content.personalities.iter().next().unwrap().0).unwrap();
    use Motion::*;
    for (motion, frame) in
        [(Crouch, 0), (Idle, 1), (Run, 3), (Fall, 4), (Jump, 5), (Strike, 6), (Hurt, 7), (Die, 8)]
    {
        assert_eq!(sprite.own(motion).map(|own| own.once(0.0)), Some(frame), "{motion:?}");
    }
    assert!(sprite.own(Walk).is_none() && sprite.moving(Walk, 0.0) == 3 && sprite.moving(Hover, 0.0) == 1);
}

#[test]
fn the_manual_lists_the_names_of_every_motion() {
    let page = include_str!("../../docs/sprites.md");
    for motion in Motion::ALL {
        assert!(page.contains(&format!("| {} |", Vec::from_iter(motion.names()).join(", "))), "{motion:?}");
    }
}

#[test]
fn what_a_body_does_picks_its_animation() {
    let all = "idle: [0], walk: [1], run: [2], jump: [3], fall: [4], fly: [5], attack: [6, 7], hurt: [8], die: [9, 10]";
    for (animations, fields, frames) in [
        (all, "brain: sequence([wait(0.1), timeout(0.3, walk(\"left\")), idle()])", &[0, 2][..]),
        (all, "brain: sequence([wait(0.1), walk(\"left\", #{ pace: 0.3 })])", &[0, 1]),
        (all, "brain: sequence([wait(0.1), hop(0, 2), idle()])", &[0, 3, 4, 0]),
        (all, "brain: sequence([wait(0.1), harm(itself(), 1), idle()])", &[0, 8, 0]),
        (all, "brain: sequence([wait(0.1), die()])", &[0, 9, 10]),
        (
            "idle: [0], run: [2]",
            "body: #{ flies: true }, brain: sequence([wait(0.1), steer(0, -1)])",
            &[0, 2],
        ),
        (
            all,
            "body: #{ flies: true }, brain: sequence([optional(timeout(0.2, steer(0, -4))), idle()])",
            &[5],
        ),
        ("run: [2, 3]", "brain: idle()", &[2]),
        ("spin: #{ frames: [4, 5], fps: 3, loops: false }", "brain: idle()", &[4, 5]),
    ] {
        let shown = Watch::new(&animated(animations, fields)).frames(IT, 60, "");
        assert!(shown.starts_with(frames), "{fields}: {shown:?}");
    }
}

#[test]
fn one_attack_animation_is_shared_by_the_windup_and_the_blow_and_plays_to_its_end() {
    let brain = "brain: sequence([chase(\"player\"), strike(\"player\"), idle()])";
    let shown = Watch::new(&animated("idle: [0], attack: [1, 2, 3, 4, 5, 6]", brain)).frames(IT, 180, "");
    assert_eq!(shown, [0, 1, 2, 3, 4, 5, 6, 0]);
}

#[test]
fn animate_plays_once_over_a_walk_from_a_tree_or_a_closure() {
    for node in ["animate(\"Wave\")", "action(\"a\", |me| me.animate(\"wave\"))"] {
        let brain = format!("brain: sequence([wait(0.1), {node}, walk(\"left\", #{{ pace: 0.2 }})])");
        let mut watch = Watch::new(&animated("idle: [0], run: [1], wave: [2, 3]", &brain));
        assert_eq!(watch.runs(IT, 60, "")[1..], [(2, 6), (3, 6), (1, 42)]);
    }
}

#[test]
fn a_scripts_animation_is_world_state_so_a_rewind_and_a_reload_keep_its_place() {
    for brain in ["brain: pose(\"wave\")", "brain: sequence([animate(\"wave\"), idle()])"] {
        let draft = || animated("idle: [0], wave: [1, 2, 3, 4, 5, 6, 7, 8]", brain);
        let mut watch = Watch::new(&draft());
        assert_eq!(watch.frames(IT, 27, "").last(), Some(&5));
        assert_eq!(ViewState::new(&watch.world.clone()).sprite_frame(IT), Some(5));
        watch.world.apply(WorldCommand::Reload(draft().content()));
        assert_eq!(watch.frames(IT, 6, ""), [5, 6]);
    }
}

#[test]
fn the_player_runs_jumps_crawls_and_strikes() {
    let animations =
        r#"{"idle": [0], "walk": [1], "jump": [2], "fall": [3], "duck": [4], "attack": [5], "throw": [6]}"#;
    let game =
        format!(r#"(player: (look: {{"sprite": "a.png", "frame": [16, 16], "animations": {animations}}}))"#);
    let mut watch = Watch::new(&animated("", "").source(GAME_FILE, &game).set("player.strike_damage=1"));
    for (held, frames) in [
        ("", &[0][..]),
        ("jump", &[2, 3, 0]),
        ("down", &[4]),
        ("strike", &[5, 0]),
        ("throw", &[6, 0]),
        ("right", &[1]),
    ] {
        assert_eq!(
            watch.frames(Subject::Player, if held == "jump" { 90 } else { 30 }, held),
            frames,
            "{held}"
        );
    }
}

#[test]
fn a_mistake_is_at_the_line_of_the_field_that_is_wrong() {
    let ase = Aseprite::new(4, 4, 50).tag("Idle", [0, 1], 0, 0).frame(50).bytes();
    let files = [
        ("bat.png", sheet(4)),
        ("cut.png", sheet(4)[..60].to_vec()),
        ("wide.png", png(9000, 1, |_, _| RED)),
        ("big.png", png(128, 64, |_, _| RED)),
        ("hero.ase", ase),
        ("pack/run/1.png", Vec::new()),
    ];
    for (look, line, cause) in [
        ("sprite: \"bta.png\"", 3, "there is no sprite `bta.png` in assets/sprites; did you mean `bat.png`?"),
        ("sprite: \"bat\"", 3, "did you mean `bat.png`?"),
        ("sprite: \"pakc\"", 3, "did you mean `pack`?"),
        ("sprite: \"cut.png\"", 3, "`assets/sprites/cut.png` is damaged or half written"),
        ("sprite: \"wide.png\"", 3, "over the limit of 8192 pixels"),
        ("sprite: \"pack\"", 3, "`assets/sprites/pack/run/1.png` is empty"),
        (
            "sprite: \"bat.png\",\nframe: [15, 16]",
            4,
            "is 64 by 16 pixels, which frames of 15 by 16 do not fit",
        ),
        ("sprite: \"bat.png\",\nframe: [16, 32]", 4, "do not fit"),
        ("sprite: \"big.png\",\nframe: [1, 1]", 4, "over the limit of 4096 frames"),
        ("sprite: \"hero.ase\",\nframe: [2, 2]", 4, "leave `frame` out"),
        (
            "sprite: \"bat.png\", frame: [16, 16], animations: #{\nidle: [0],\nrun: [4] }",
            5,
            "has 4, from 0 to 3",
        ),
        ("sprite: \"bat.png\",\nanimations: #{ run: [1] }", 4, "is one frame, unless `frame` says"),
        (
            "sprite: \"hero.ase\",\nanimations: #{ run: \"Idel\" }",
            4,
            "no animation `Idel`; did you mean `Idle`?",
        ),
    ] {
        let content = draft(&files, &format!("look: #{{\n{look} }}")).content();
        let problems: Vec<_> =
            check_assets(&content).into_iter().filter(|it| it.file.ends_with(".rhai")).collect();
        let [problem] = &problems[..] else { panic!("{look}: {problems:?}") };
        assert!(problem.is_error() && problem.message.contains(cause), "{look}: {}", problem.message);
        assert_eq!(problem.position.line, line, "{look}");
    }
    let game = "(pickup: (look: {\n\"sprite\": \"bat.png\",\n\"frame\": [7, 7]}))";
    let content = draft(&files, "").source(GAME_FILE, game).content();
    let problem = &content.sprites().problems[0];
    assert_eq!((&*problem.file, problem.position.line), (GAME_FILE, 3));
}

#[test]
fn an_animation_that_the_sprite_lacks_is_a_warning_at_its_node() {
    for node in [
        "play(\"wvae\", 1)",
        "pose(\"wvae\")",
        "animate(\"wvae\")",
        "action(\"a\", |me| me.animate(\"wvae\"))",
    ] {
        let draft = animated(
            "wave: [0], hows: [1]",
            &format!("brain: sequence([pose(\"hows\"), pose(\"hurt\"),\n{node}])"),
        );
        assert_eq!(rendered(&draft.problems()), "");
        let content = draft.content();
        let [problem] = &content.sprites().problems[..] else { panic!("{node}") };
        assert_eq!(problem.message, "`a.png` has no animation `wvae`; did you mean `wave`?");
        assert_eq!((problem.is_error(), problem.position.line), (false, 4));
    }
}

#[test]
fn a_font_that_cannot_be_used_is_an_error_at_its_line() {
    let font = egui_macroquad::egui::FontDefinitions::default().font_data["Hack"].font.to_vec();
    for (name, bytes, cause) in [
        ("assets/mine.ttf", font.clone(), ""),
        ("assets/fonts/mine.ttf", font.clone(), ""),
        ("assets/other.ttf", font.clone(), "there is no file `assets/mine.ttf`"),
        ("assets/mine.ttf", font[..font.len() - 100].to_vec(), "half written"),
        ("assets/mine.ttf", font[..5].to_vec(), "half written"),
        ("assets/mine.ttf", Vec::new(), "is empty"),
        ("assets/mine.ttf", sheet(1), "is not a TrueType or OpenType font"),
        ("assets/mine.ttf", vec![0; 33 << 20], "over the limit of 32 MiB"),
    ] {
        let mut draft = draft(&[], "").source(GAME_FILE, "(\nfont: \"mine.ttf\")");
        draft.sources.media = Media::in_memory([(name, bytes)]);
        let problems = check_assets(&draft.content());
        let found = problems.iter().find(|it| it.file == GAME_FILE);
        assert_eq!(
            found.map(|it| (it.message.contains(cause), it.position.line)),
            (!cause.is_empty()).then_some((true, 2))
        );
    }
}
