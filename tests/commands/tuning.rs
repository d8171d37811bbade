//! The tuning file.

use gloam::internals::diagnostic::SourceFile;
use gloam::internals::tuning::{Tuning, keys, read};

fn problems_in(text: &str) -> Vec<String> {
    let mut problems = Vec::new();
    read(&SourceFile::new("tuning.ron", text), &mut problems);
    problems
        .iter()
        .map(|problem| format!("{}:{} {}", problem.position.line, problem.position.column, problem.message))
        .collect()
}

#[test]
fn a_key_left_out_keeps_its_default_and_whole_numbers_serve_as_decimals() {
    let mut problems = Vec::new();
    let tuning = read(
        &SourceFile::new("t", "(player: (jump_height: 3.5 /* up */), sight: (radius: 14, rays: 90.0))"),
        &mut problems,
    );
    let mut expected = Tuning::default();
    (expected.player.jump_height, expected.sight.radius, expected.sight.rays) = (3.5, 14.0, 90);
    assert_eq!((tuning, problems), (expected, Vec::new()));
    assert_eq!(problems_in("// nothing yet\n"), [] as [&str; 0]);
}

#[test]
fn each_mistake_is_named_with_its_place() {
    for (text, expected) in [
        (
            "(player: (jump_hieght: 3))",
            "1:11 there is no tuning key `player.jump_hieght`; did you mean `player.jump_height`?",
        ),
        (
            "(player: (gravity: 3))",
            "1:11 there is no tuning key `player.gravity`; did you mean `physics.gravity`?",
        ),
        ("(plyer: ())", "1:2 there is no tuning section `plyer`; did you mean `player`?"),
        (
            "(physics: (gravity: inf))",
            "1:21 `physics.gravity` must be a number from 1 to 1000 (tiles/s²), not inf",
        ),
        ("(sight: (rays: 9.5))", "1:16 `sight.rays` must be a whole number from 3 to 8192 (rays), not 9.5"),
        ("(sight: (rays: 9,\nrays: 10))", "2:1 `rays` is set twice"),
        ("(player: (jump_height: 3,5))", "1:25 this is a decimal comma; write a point, as in 3.5"),
        ("(player:\u{a0}())", "1:9 this is a no-break space; type an ordinary space"),
    ] {
        assert_eq!(problems_in(text), [expected]);
    }
    assert_eq!(problems_in("(sight: (rays: 0, radius: 0), x: ())").len(), 3);
}

#[test]
fn every_default_is_in_its_range() {
    for key in keys() {
        assert!(
            key.parse_value(&((key.get)(&Tuning::default()) as f32).to_string()).is_ok(),
            "{}",
            key.path()
        );
    }
}

#[test]
fn the_shipped_file_has_every_key_under_a_comment_with_its_unit() {
    let text = &std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/tuning.ron")).unwrap();
    assert_eq!(problems_in(text), [] as [&str; 0]);
    for key in keys() {
        let section = text
            .split(&format!("\n    {}: (", key.section))
            .nth(1)
            .and_then(|rest| rest.split("\n    ),").next());
        let above = section
            .and_then(|section| section.split_once(&format!("\n        {}: ", key.name)))
            .map(|(above, _)| above);
        let lines = above
            .unwrap_or_else(|| panic!("{} is missing; `gloam tuning` prints a whole file", key.path()))
            .lines()
            .rev();
        let mut comment: Vec<&str> = lines.map_while(|line| line.trim().strip_prefix("// ")).collect();
        comment.reverse();
        assert!(comment.join(" ").contains(&format!("[{},", key.unit)), "{}", key.path());
    }
}
