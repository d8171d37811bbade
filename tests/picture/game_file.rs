//! `assets/game.ron`.

use gloam::internals::app::{KeyLabels, MenuInput, MenuStack, Settings};
use gloam::internals::content::{GAME_FIELDS, GAME_FILE, GameInfo};
use gloam::internals::files::built_in_source;
use gloam::internals::world::{Event, WeatherPhase};

use crate::support::folder::GameFolder;
use crate::support::{Draft, keys};

const ROOM: &str = "#.......#\n#.......#\n#@.....s#\n#########";

fn draft(text: &str) -> Draft {
    Draft::new(ROOM, "'s': Shelter", "").source(GAME_FILE, text)
}

fn info(text: &str) -> GameInfo {
    (*draft(text).content().game).clone()
}

/// The heading and the lines under it.
fn words(menus: &MenuStack, game: &GameInfo) -> String {
    let menu = menus.top_menu(&Settings::default(), &KeyLabels::default(), game).unwrap();
    [vec![menu.heading], menu.lines].concat().join("|")
}

#[test]
fn the_screens_tell_gloams_story_only_in_a_game_with_no_title() {
    let (title, ending) =
        (MenuStack::title(false, Vec::new()), MenuStack::ending(true, vec!["totals".into()]));
    let shipped = built_in_source(GAME_FILE).unwrap().text;
    for game in [GameInfo::default(), info("()"), info(&shipped)] {
        assert_eq!((game.title(), &game.id), ("Gloam", &None));
        assert_eq!(words(&title, &game), "G L O A M|Gather the embers. Light the beacon.");
        assert_eq!(
            words(&ending, &game),
            "The beacon is lit|Far out on the water, other lights answer.|totals"
        );
    }
    let game = info("(title: \"Mine\")");
    assert_eq!([words(&title, &game), words(&ending, &game)], ["Mine", "You have won|totals"]);
    let game = info("(title: \"Mine\", tagline: \"Run.\", ending_title: \"Fin\", ending: \"One.\n   Two.\")");
    assert_eq!([words(&title, &game), words(&ending, &game)], ["Mine|Run.", "Fin|One.|Two.|totals"]);
}

#[test]
fn a_name_gives_its_plural_unless_one_is_written() {
    for (fields, plural) in [
        ("name: \"coin\"", "coins"),
        ("name: \"cherry\"", "cherries"),
        ("name: \"key\"", "keys"),
        ("name: \"box\"", "boxes"),
        ("plural: \"mice\", name: \"mouse\"", "mice"),
    ] {
        assert_eq!(info(&format!("(pickup: ({fields}))")).pickup.plural, plural);
    }
}

#[test]
fn every_line_that_the_new_file_comments_out_is_valid_and_every_field_has_one() {
    let text = built_in_source(GAME_FILE).unwrap().text;
    let is_example = |line: &&str| line.contains(": ") && line.ends_with(',') || line.trim().len() < 12;
    let lines = text.lines().filter(is_example).map(|line| line.replace("// ", ""));
    let text = lines.collect::<Vec<_>>().join("\n");
    assert_eq!(info(&text).beacon.verb, "raise");
    for field in GAME_FIELDS.iter().flat_map(|(_, fields)| *fields) {
        assert!(text.contains(&format!(" {field}: ")), "{field}");
    }
}

#[test]
fn a_mistake_is_placed_and_says_what_was_meant() {
    for (text, column, cause) in [
        ("(titel: \"A\")", 2, "a game has no field `titel`; did you mean `title`?"),
        ("(title: Mine)", 9, "`title` must be text in double quotes"),
        ("(title: \" \")", 9, "must be one line, and not empty"),
        ("(title: \"a\\0\")", 9, "control character"),
        ("(title: “A”)", 9, "curly quote"),
        ("(title: \"A\", title: \"B\")", 14, "set twice"),
        ("(id: \"../up\")", 6, "takes only a to z"),
        ("(rain: 0)", 8, "`rain` must be true or false"),
        ("(lamp: false)", 2, "did you mean `player: (lamp: …)`?"),
        ("(player: (sprite: \"a.png\"))", 11, "did you mean `look: {\"sprite\": …}`?"),
        ("(player: (look: {\"spirte\": \"a.png\"}))", 18, "did you mean `sprite`?"),
        ("(player: (look: {\"frame\": [16]}))", 18, "`frame` must be two whole numbers"),
        ("(pickup: (look: {\"animations\": {\"idle\": [-1]}}))", 18, "in the animation `idle`"),
        ("(version: 2)", 11, "from a newer Gloam"),
    ] {
        let problems = draft(text).problems();
        let [problem] = &problems[..] else { panic!("{text}: {problems:?}") };
        assert!(problem.message.contains(cause), "{text}: {}", problem.message);
        assert_eq!((&*problem.file, problem.position.column), (GAME_FILE, column), "{text}");
    }
}

#[test]
fn a_look_is_the_same_as_a_map_or_as_fields() {
    let look = |text: &str| info(&format!("(player: (look: {text}))")).player.look.unwrap().look;
    assert_eq!(
        look(r#"{"sprite": "a.png", "frame": [8, 9], "animations": {"run": {"frames": [1], "fps": 2.5}}}"#),
        look(r#"(sprite: "a.png", frame: (8, 9), animations: (run: (frames: [1], fps: 2.5)))"#),
    );
}

#[test]
fn without_a_lamp_stones_or_rain_their_keys_do_nothing_and_it_stays_dry() {
    for (text, has_them) in [("()", true), ("(rain: false, player: (lamp: false, stones: false))", false)] {
        let mut world = draft(text).set("rain.dry=1").start().world;
        let mut has_thrown = false;
        for _ in 0..90 {
            world.tick(keys("lamp throw"));
            has_thrown |= world.take_events().any(|event| event == Event::Threw);
        }
        let is_wet = world.weather().phase != WeatherPhase::Dry;
        assert_eq!([!world.player().lamp_open, has_thrown, is_wet], [has_them; 3]);

        let (mut menus, settings, game) = (MenuStack::default(), &mut Settings::default(), &info(text));
        for press in [MenuInput::Back, MenuInput::Down, MenuInput::Confirm, MenuInput::Confirm] {
            menus.press(press, settings, game);
        }
        let entries = menus.top_menu(settings, &KeyLabels::default(), game).unwrap().entries;
        let is_listed = |label| entries.iter().any(|entry| entry.label == label);
        assert_eq!(["Jump", "Shutter", "Throw"].map(is_listed), [true, has_them, has_them]);
    }
}

#[test]
fn with_no_lamp_to_shut_an_alcove_hides_the_player() {
    for (text, is_hidden) in [("()", false), ("(player: (lamp: false))", true)] {
        let draft = Draft::new("#...#\n#@.a#\n#####", "'a': Alcove", "").source(GAME_FILE, text);
        let mut world = draft.start().world;
        for _ in 0..60 {
            world.tick(keys("right"));
        }
        assert_eq!(world.player().is_in_cover(), is_hidden);
    }
}

#[test]
fn check_reads_the_file_that_new_writes() {
    let folder = GameFolder::empty();
    assert_eq!(folder.run("new . --template empty").status, 0);
    assert_eq!(folder.run("check").status, 0);
    folder.write(GAME_FILE, folder.read(GAME_FILE).replace("// title:", "titl:"));
    let output = folder.run("check --json");
    assert_eq!((output.status, &output.json()[0]["problems"][0]["line"]), (1, &7.into()));
}
