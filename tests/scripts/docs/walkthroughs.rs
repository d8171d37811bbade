//! Pages whose examples build on one another, or are quoted from a template.

use std::fs;

use super::{path_of, snippets};
use crate::shipped::root;
use crate::support::folder::{GameFolder, Output};
use crate::support::{images, tiled};

#[test]
fn from_the_empty_template_each_step_of_the_tutorial_checks_clean_and_hurts() {
    let folder = GameFolder::empty();
    assert_eq!(folder.run("new . --template empty").status, 0);
    folder.write("over.keys", "12 right\n30 right jump\n12 right");
    let is_hurt = || {
        let trace = folder.run("sim --ticks 1200 --every 10 --inputs over.keys --trace -").json();
        trace.iter().any(|line| line["player"]["health"] != 3)
    };
    assert!(!is_hurt());
    for step in [snippets("docs/tutorial.md", "rhai"), snippets("docs/tutorial.md", "ron")].concat() {
        folder.write(path_of(&step), &step);
        assert_eq!(folder.run("check --json").json()[0]["problems"], serde_json::json!([]), "{step}");
        let tests = folder.run("test");
        assert!(tests.status == 0 && tests.out.starts_with("ok"), "{step}{}", tests.out);
        assert!(is_hurt(), "{step}");
    }
}

#[test]
fn a_map_and_a_sheet_become_an_exported_game_with_a_scripted_enemy() {
    let folder = GameFolder::empty();
    assert_eq!(folder.run("new mine --template empty").status, 0);
    let commands = snippets("docs/your-game.md", "sh").concat();
    for file in commands.lines().find_map(|line| line.strip_prefix("rm ")).unwrap().split(' ') {
        fs::remove_file(folder.path(&format!("mine/{file}"))).unwrap();
    }
    let walls = "............ ............ ............ ############";
    let objects = [("Player", 1), ("Coin", 3), ("Slime", 8), ("Goal", 10), ("Vase", 5)]
        .map(|(name, col)| tiled::object(&format!("name=\"{name}\""), (col, 2)));
    let layers = [tiled::layer("Walls", walls), tiled::objects("Things", &objects)];
    let elsewhere = r#"<tileset firstgid="17" source="../tiles/more.tsx"/>"#.to_owned();
    folder.write(
        "mine/tiles/more.tsx",
        r#"<tileset name="more" tilewidth="16" tileheight="16" tilecount="0" columns="0"/>"#,
    );
    folder.write(
        "mine/levels/start.tmx",
        tiled::map(tiled::size(walls), "", &[&[elsewhere], &layers[..]].concat()),
    );
    for sheet in ["slime", "hero"] {
        folder
            .write(&format!("mine/assets/sprites/{sheet}.png"), images::png(64, 16, |_, _| [0, 200, 0, 255]));
    }
    for step in [snippets("docs/your-game.md", "rhai"), snippets("docs/your-game.md", "ron")].concat() {
        folder.write(&format!("mine/{}", path_of(&step)), &step);
    }
    let export = folder.run("export slime-cave --dir mine");
    assert!(
        export.status == 0 && export.err.contains("`Vase`") && !export.err.contains("more.tsx"),
        "{}",
        export.err
    );
    fs::remove_dir_all(folder.path("mine")).unwrap();
    let mut exported = std::process::Command::new(folder.path("slime-cave/gloam"));
    let played = Output::of(exported.args(["sim", "--ticks", "240", "--trace", "-"]));
    assert!(!played.err.contains("warning"), "{}", played.err);
    let trace = played.json();
    assert_eq!(trace[0]["creatures"][0]["kind"], "slime");
    assert!(trace.iter().any(|line| line["player"]["health"] == 2));
}

#[test]
fn the_bestiary_page_quotes_every_script_of_the_template_and_has_its_pictures() {
    let (folder, quotes) = (root().join("templates/bestiary"), snippets("docs/bestiary.md", "rhai"));
    for quote in &quotes {
        let script = fs::read_to_string(folder.join(path_of(quote))).unwrap();
        let mut lines = script.lines().map(str::trim);
        for quoted in quote.lines().skip(1).map(str::trim).filter(|line| *line != "// …") {
            assert!(lines.any(|line| line == quoted), "{} lacks `{quoted}`", path_of(quote));
        }
    }
    let scripts = fs::read_dir(folder.join("scripts")).unwrap().flatten();
    assert_eq!(quotes.len(), scripts.filter(|entry| entry.path().is_file()).count());
    let page = fs::read_to_string(root().join("docs/bestiary.md")).unwrap();
    let pictures = page.split("](bestiary/").skip(1).map(|rest| rest.split(')').next().unwrap());
    let sizes: Vec<u64> = pictures
        .map(|name| fs::metadata(root().join("docs/bestiary").join(name)).expect(name).len())
        .collect();
    assert!(sizes.len() == 19 && sizes.iter().sum::<u64>() < 1_500_000, "{sizes:?}");
}
