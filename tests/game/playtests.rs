//! Playtests of rooms where the truth is known.

use gloam::internals::physics::Key;
use gloam::internals::platform::{Instant, JobMode};
use gloam::internals::playtest::{
    BotStyle, Comparison, Figure, HarmSource, MoveCache, PlaytestJob, PlaytestedGame, RunEnd, RunId, RunPlan,
    StyleSummary, Verdict, play_room,
};
use gloam::internals::world::World;

use crate::support::Draft;
use BotStyle::{Rush, Sneak};

const RUNS: u64 = 24;
const LEGEND: [(char, &str); 12] = [
    (';', "Reeds"),
    (',', "Water"),
    ('i', "Light(radius: 3)"),
    ('g', r#"Spawn(kind: "guard", facing: Left)"#),
    ('>', r#"Exit(room: "next", glyph: '<')"#),
    ('<', r#"Exit(room: "other", glyph: '>')"#),
    ('1', "Pipe"),
    ('l', r#"Lever("a")"#),
    ('|', r#"Gate("a")"#),
    ('%', "Crumble"),
    ('~', "Lift(travel: (0, -6))"),
    ('-', "Lift(travel: (-19, -1), speed: 5)"),
];
const HALL: &str = "
    ..........................................
    ..........................................
    ..........................................
    ..........................................
    .........................................>
    .@..........*.......g.......*......*.....>";

fn game(tiles: &str, script: &str) -> Draft {
    let used = LEGEND.iter().filter(|(glyph, _)| tiles.contains(*glyph));
    let legend: String = used.map(|(glyph, item)| format!("'{glyph}': {item},")).collect();
    let dead_end = |glyph| format!("'{glyph}': Marker(\"m\")");
    Draft::new(tiles, &legend, script).room("next", "<..", &dead_end('<')).room(
        "other",
        "..>",
        &dead_end('>'),
    )
}

fn guard(speed: f32, range: f32) -> String {
    format!(
        r#"personality("guard", #{{
            body: #{{ speed: {speed} }}, senses: #{{ range: {range}, hearing: 0 }},
            brain: selector([
                when(sequence([near("player", 1.5), knows("player")]), strike("player", #{{ windup: 0.15 }})),
                when(knows("player"), chase("player")),
                patrol(3),
            ]),
        }});"#
    )
}

fn play(draft: &Draft, style: BotStyle) -> StyleSummary {
    let (content, mut moves) = (draft.content(), MoveCache::default());
    StyleSummary { runs: (0..RUNS).map(|seed| play_room(&content, style, seed, &mut moves)).collect() }
}

fn figures<const N: usize>(summary: &StyleSummary, figures: [Figure; N]) -> [f64; N] {
    figures.map(|figure| summary.mean(figure))
}

#[test]
fn an_empty_room_is_safe_and_takes_about_as_long_as_crossing_it() {
    for (style, speed) in [(Rush, 8.0), (Sneak, 3.2)] {
        let summary = play(&game(&HALL.replace('g', "."), ""), style);
        let shares = figures(&summary, [Figure::Finished, Figure::Embers, Figure::Spotted, Figure::Hits]);
        assert_eq!(shares, [1.0, 1.0, 0.0, 0.0], "{style:?}");
        let extra = summary.mean(Figure::Seconds) - 39.5 / speed;
        assert!((0.0..2.5).contains(&extra), "{style:?}: {extra} s more");
    }
}

#[test]
fn a_faster_guard_is_harder() {
    let [slow, fast] = [2.0, 11.0].map(|speed| play(&game(HALL, &guard(speed, 14.0)), Rush));
    assert_eq!(Comparison::new(&slow, &fast).verdict(), Verdict::Harder);
    assert_eq!(Comparison::new(&fast, &slow).verdict(), Verdict::Easier);
    assert_eq!(fast.harm()[0].by, HarmSource::Creature("guard".into()));
}

#[test]
fn a_blind_guard_spots_no_one_even_if_it_is_bumped_into() {
    let corridor = ".@....*....g....*....>";
    let [blind, sighted] = [0.0, 14.0].map(|range| play(&game(corridor, &guard(4.0, range)), Rush));
    assert_eq!((blind.mean(Figure::Spotted), sighted.mean(Figure::Spotted)), (0.0, 1.0));
}

#[test]
fn renaming_a_kind_changes_nothing() {
    let others = r#"personality("moth", #{}); personality("wolf", #{});"#;
    for style in BotStyle::USUAL {
        let keys = |name: &str| {
            let script = guard(6.0, 14.0).replace("guard", name) + others;
            let mut draft = game(HALL, &script);
            let text = draft.sources.rooms["start"].source.text.replace("guard", name);
            draft = draft.room_file("start", &text);
            Vec::from_iter(play(&draft, style).runs.into_iter().map(|run| (run.keys, run.sightings)))
        };
        assert!(keys("guard") == keys("lurker") && keys("guard") == keys("zz"), "{style:?}");
    }
}

#[test]
fn a_creature_that_cannot_be_seen_changes_no_key() {
    let cell = |guard: char| format!("..........>\n.@........>\n###########\n...{guard}.......");
    let script = r#"personality("guard", #{ brain: patrol(3) });"#;
    for style in BotStyle::USUAL {
        let keys = |glyph| {
            Vec::from_iter(play(&game(&cell(glyph), script), style).runs.into_iter().map(|run| run.keys))
        };
        assert!(keys('g') == keys('.'), "{style:?}");
    }
}

#[test]
fn sneak_passes_overhead_unseen_where_rush_is_spotted() {
    let gallery = "
        ..............................
        ..............................
        .............................>
        .@...........................>
        ####======================####
        ..............................
        ..............................
        ..............................
        ..............................
        ...............g..............";
    let script = r#"personality("guard", #{ senses: #{ fov: 360 }, brain: idle() });"#;
    let [rush, sneak] = BotStyle::USUAL.map(|style| play(&game(gallery, script), style));
    assert_eq!((rush.mean(Figure::Spotted), sneak.mean(Figure::Spotted)), (1.0, 0.0));
    let presses =
        |summary: &StyleSummary, key| summary.runs[0].keys.iter().any(|(held, _)| held.is_held(key));
    assert!(presses(&sneak, Key::Lamp) && presses(&sneak, Key::Down) && !presses(&rush, Key::Lamp));
}

#[test]
fn sneak_crawls_by_in_reeds_wades_water_and_keeps_out_of_a_light() {
    let script =
        r#"personality("guard", #{ senses: #{ fov: 360 }, brain: when(hears(), harm("player", 1)) });"#;
    let reeds = "..........................>\n.@..;;;;;;;;;g;;;;;;;;;...>";
    let pool_under_a_floor = "...g....\n########\n.......>\n@,,,,,,>";
    let lit_floor = format!(
        "{}........=======......\n.....................\n.....................\n.....==.........==...\n\
         .....................\n....................>\n@..........i........>\n########=======######\n\
         {}...........g.........",
        ".....................\n".repeat(4),
        ".....................\n".repeat(6),
    );
    for tiles in [reeds, pool_under_a_floor, &lit_floor] {
        let [rush, sneak] = BotStyle::USUAL.map(|style| play(&game(tiles, script), style));
        let noticed = |summary: &StyleSummary| summary.mean(Figure::Spotted) + summary.mean(Figure::Hits);
        assert!(noticed(&rush) >= 1.0 && noticed(&sneak) < 0.2, "{tiles}: {}", noticed(&sneak));
        assert_eq!(sneak.mean(Figure::Finished), 1.0, "{tiles}");
    }
}

#[test]
fn hop_is_mostly_in_the_air() {
    let jumps = |style| {
        let run = play(&game(&HALL.replace('g', "."), ""), style).runs.remove(0);
        run.keys.windows(2).filter(|pair| pair[1].0.pressed_since(pair[0].0).is_held(Key::Jump)).count()
    };
    assert!(jumps(Rush) <= 1 && jumps(BotStyle::Hop) >= 6, "{} and {}", jumps(Rush), jumps(BotStyle::Hop));
}

#[test]
fn sneak_stones_a_guard_that_it_cannot_get_round() {
    let draft = game("....................>\n.@........g.........>", &guard(6.0, 14.0));
    let [rush, sneak] = BotStyle::USUAL.map(|style| play(&draft, style));
    let throws = |summary: &StyleSummary| {
        summary.runs.iter().filter(|run| run.keys.iter().any(|(held, _)| held.is_held(Key::Throw))).count()
    };
    assert_eq!((throws(&rush), throws(&sneak)), (0, RUNS as usize));
    assert!(sneak.mean(Figure::Hits) < rush.mean(Figure::Hits));
}

#[test]
fn every_way_of_getting_about_is_used() {
    for (what, tiles) in [
        ("a ladder", "......>\n......>\n##H####\n..H....\n..H....\n..H....\n@.H...."),
        ("a drop", "@....\n=====\n.....\n....>"),
        ("a crawlway", "..###..\n@.....>"),
        ("slopes", "........>\n........>\n.../#####\n@./######"),
        ("a long jump", "..........\n..........\n..........\n..........\n@........>\n###....###\n###^^^^###"),
        ("a pipe", "...#...\n@.1#1.>"),
        ("a lever", "....|..\nl.@.|.>"),
        ("a lift", ".......\n......>\n.....##\n.....##\n.....##\n.....##\n.....##\n@....##\n##~~~##"),
        (
            "a lift that comes up a slant",
            "@..........................\n###.......................>\n###...................---##\n###^^^^^^^^^^^^^^^^^^^^^^##",
        ),
        ("crumbling blocks", "............\n@..........>\n#%%%%%%%%%%#\n#..........#\n#^^^^^^^^^^#"),
        ("an ember in the air", "..*...\n......\n......\n@....>"),
        ("a fall at the start", "@....\n.....\n.....\n.....\n.....\n....>"),
    ] {
        for style in BotStyle::USUAL {
            let summary = play(&game(tiles, ""), style);
            let shares = figures(&summary, [Figure::Finished, Figure::Embers, Figure::Deaths]);
            assert_eq!(shares, [1.0, 1.0, 0.0], "{what}, {style:?}: {:?}", summary.gave_up());
        }
    }
}

#[test]
fn it_gives_up_at_once_on_what_it_cannot_reach() {
    let sealed_ember = play(&game("......#*\n@....>##", ""), Rush);
    assert_eq!(figures(&sealed_ember, [Figure::Finished, Figure::Embers]), [1.0, 0.0]);
    let sealed_exit = play(&game("...#..\n@.*#.>", ""), Rush);
    assert_eq!(
        (sealed_exit.gave_up()[&RunEnd::NoWayOut], sealed_exit.mean(Figure::Embers)),
        (RUNS as usize, 1.0)
    );
    assert!(sealed_exit.mean(Figure::Seconds) < 3.0);
    let beyond_a_jump = format!("{}<.@........#>", "...........##\n".repeat(5));
    assert_eq!(
        play(&game(&beyond_a_jump, ""), Rush).mean(Figure::Finished),
        0.0,
        "the way back does not count"
    );
    let gated_elsewhere = "..........|.\n<.@.......|>";
    assert_eq!(play(&game(gated_elsewhere, ""), Rush).mean(Figure::Finished), 1.0, "the way back counts");
    assert_eq!(play(&game("@..*", ""), Sneak).mean(Figure::Finished), 1.0, "there is no exit to miss");
}

#[test]
fn it_leaves_by_the_farthest_exit_and_takes_nothing_that_would_trap_it() {
    let tiles =
        format!("............\n............\n<.@........>\n{}#####*######", "#####.######\n".repeat(6));
    let draft = game(&tiles, "");
    for run in play(&draft, Rush).runs.iter().filter(|run| run.end == RunEnd::Finished) {
        let mut world = World::new(draft.content(), run.seed);
        for &(held, ticks) in &run.keys {
            (0..ticks).for_each(|_| world.tick(held));
        }
        assert_eq!((&*world.content().room(world.player().room).name, world.player().embers), ("next", 0));
    }
    assert!(play(&draft, Rush).mean(Figure::Finished) > 0.9);
}

#[test]
fn a_tight_jump_is_sometimes_missed_and_the_spikes_are_blamed() {
    let pit = |gap: usize| {
        let row = |left: &str, fill: &str, right: &str| format!("{left}{}{right}\n", fill.repeat(gap));
        let rows =
            [row("....", ".", "....").repeat(5), row("@...", ".", "...>"), row("####", "^", "####")].concat();
        play(&game(&rows, ""), Rush)
    };
    let (easy, tight) = (pit(3), pit(7));
    assert_eq!(easy.mean(Figure::Hits), 0.0);
    assert!((0.01..1.0).contains(&tight.mean(Figure::Hits)), "{}", tight.mean(Figure::Hits));
    assert_eq!(tight.harm()[0].by, HarmSource::Spikes);
}

#[test]
fn a_blow_from_what_cannot_be_seen_is_an_ambush() {
    let script = |hidden| {
        format!(
            r#"personality("guard", #{{ look: #{{ hidden: {hidden} }},
                brain: sequence([near("player", 5), harm("player", 1), idle()]) }});"#
        )
    };
    let [fair, unfair] = [false, true].map(|hidden| play(&game(HALL, &script(hidden)), Rush));
    let both = [Figure::Hits, Figure::Ambushes];
    assert_eq!((figures(&fair, both), figures(&unfair, both)), ([1.0, 0.0], [1.0, 1.0]));
    assert!(Comparison::new(&fair, &unfair).description().ends_with("less fair"));
}

#[test]
fn it_fights_for_a_gate_that_a_death_opens() {
    let script = r#"personality("guard", #{ health: 2, brain: patrol(2), reactions: #{ dying: signal("a", true) } });"#;
    let draft = game("..........|.\n..........|.\n@.....g...|>", script).set("player.strike_damage=1");
    assert_eq!(play(&draft, Rush).mean(Figure::Finished), 1.0);
}

#[test]
fn other_seeds_of_one_game_are_seldom_told_apart() {
    let (content, mut moves) = (game(HALL, &guard(7.0, 14.0)).content(), MoveCache::default());
    let mut batch = |index: u64| StyleSummary {
        runs: (index * RUNS..(index + 1) * RUNS)
            .map(|seed| play_room(&content, Rush, seed, &mut moves))
            .collect(),
    };
    let batches: Vec<_> = (0..8).map(&mut batch).collect();
    assert!(batches[0] != batches[1] && batches[0].mean(Figure::Hits) > 0.0);
    let alarms = batches.windows(2).filter(|pair| !Comparison::new(&pair[0], &pair[1]).changes.is_empty());
    assert!(alarms.count() <= 1);
}

#[test]
fn the_results_are_the_same_for_any_number_of_jobs() {
    let draft = game(&HALL.replace("..*.......g", "..*..%%%..g"), &guard(7.0, 14.0));
    let results = |mode, jobs| {
        let games = vec![PlaytestedGame::new(&draft.sources, &draft.demands)];
        let ids = BotStyle::USUAL.map(|style| RunId { game: 0, room: "start".into(), style }).into();
        let mut job = PlaytestJob::start(RunPlan { games, ids, seeds: 3..13 }, mode, jobs);
        loop {
            if let Some(playtest) = job.wait(Instant::now() + std::time::Duration::from_millis(20), |_, _| {})
            {
                return playtest;
            }
        }
    };
    let alone = results(JobMode::Slices, 1);
    assert_eq!(alone.summaries.values().map(|summary| summary.runs.len()).sum::<usize>(), 20);
    assert!(alone == results(JobMode::Threads, 5));
}
