//! The lamp, stones, health, reactions, embers and dens.

use gloam::internals::content::Content;
use gloam::internals::creature::Subject;
use gloam::internals::world::Event;

use crate::support::{Draft, Game};

fn arena(row: &str, fields: &str) -> Draft {
    let legend = r#"'c': Creature("c"), 'b': Creature("biter"), 's': Shelter, 'd': Den("c")"#;
    let biter = r#"personality("biter", #{ relations: #{ prey: ["player", "c"] },
        brain: selector([when(near("c", 2), strike("c")), when(near("player", 2), strike("player")), idle()]) });"#;
    let tiles =
        format!("{}{row}\n{}", format!("{}\n", ".".repeat(row.len())).repeat(4), "#".repeat(row.len()));
    Draft::new(&tiles, legend, &format!("personality(\"c\", #{{ {fields} }}); {biter}"))
}

fn tap(game: &mut Game, key: &str) {
    game.hold(1, key);
    game.wait(1);
}

#[test]
fn the_lamp_key_works_the_shutter() {
    let mut game = arena("@", "").set("sight.radius=10").set("senses.shuttered_radius=0.5").start();
    for radius in [5.0, 10.0] {
        game.hold(30, "lamp");
        game.wait(1);
        assert_eq!(game.world.lamp_radius(), radius);
    }
}

#[test]
fn a_stone_makes_a_noise_where_it_lands() {
    let mut game = arena("@...................", "").start();
    tap(&mut game, "throw");
    tap(&mut game, "throw");
    game.wait(60);
    assert_eq!(
        game.count(|event| matches!(event, Event::Noise { at, by: None, .. } if (8.0..13.0).contains(&at.x))),
        1
    );
    assert!(game.world.projectiles().is_empty());
}

#[test]
fn a_stun_halts_even_a_commit_and_its_reaction_knows_what_it_interrupted() {
    let fields = r#"brain: sequence([say("start"), on_halt(say("halted"), commit(named("nap", idle())))]),
        reactions: #{ stunned: sequence([interrupted("nap"), action("tell", |me| me.say(me.interrupted_leaf))]) }"#;
    let mut game = arena("@...c......", fields).set("stones.stun=1").start();
    tap(&mut game, "throw");
    game.wait(40);
    assert_eq!(game.creature(1).anim(), "stunned");
    game.wait(60);
    assert_eq!(game.speech(), "1:start 11:halted 11:idle 71:start");
}

#[test]
fn a_creature_cannot_be_kept_stunned() {
    let mut game = arena("@...c.", "").set("stones.interval=0").start();
    for _ in 0..6 {
        tap(&mut game, "throw");
        game.wait(28);
    }
    assert_eq!(game.count(|event| matches!(event, Event::Stunned { .. })), 1);
}

#[test]
fn a_creature_is_hurt_then_dies_then_is_gone() {
    let fields = r#"health: 2, brain: on_halt(say("halted"), idle()), reactions: #{ hurt: say("ow"), dying: say("alas") }"#;
    let mut game = arena("@.......bc", fields).start();
    game.wait_until(600, |game| game.world.creature(2).is_none());
    let words: Vec<_> =
        game.speech().split(' ').map(|said| said.split_once(':').unwrap().1.to_owned()).collect();
    assert_eq!(words, ["halted", "ow", "halted", "alas"]);
}

#[test]
fn a_den_heals() {
    let fields = r#"brain: when(health_below(3), sequence([move_to(den()), idle()]))"#;
    let mut game = arena("@........bc.......d", fields).set("combat.den_healing=2").start();
    game.wait_until(60, |game| game.creature(2).vitals.health == 2);
    game.wait_until(400, |game| game.creature(2).vitals.health == 3);
    assert!(game.feet(2).0 > 16.0);
}

#[test]
fn three_hits_send_the_player_to_the_last_shelter_with_the_embers_kept() {
    let mut game = arena("@.s.*.....b.", "").start();
    game.hold(100, "right");
    game.wait_until(600, |game| game.world.player().health == 0);
    let fallen = game.count(|event| matches!(event, Event::Hit { id: Subject::Player, .. }));
    game.wait_until(120, |game| game.world.player().health == 3);
    assert_eq!((fallen, game.player().x, game.world.player().embers), (3, 2.5, 1));
    assert_eq!(game.world.embers(Content::START).count(), 0);
}

#[test]
fn spikes_hurt_and_touch_alone_does_not() {
    let mut game = arena("@..c....^^^.", "").start();
    game.hold(45, "right");
    assert_eq!(game.world.player().health, 3);
    game.hold(25, "right");
    assert_eq!(game.world.player().health, 2);
}

#[test]
fn a_reload_neither_loses_nor_doubles_an_ember() {
    let draft = |row: &str| arena(row, "brain: pick_up()");
    let mut game = draft("@*....c*....*").start();
    game.hold(10, "right");
    let tally = |game: &Game| (game.world.player().embers, game.world.embers(Content::START).count());
    game.reload(&draft("@*....c*....*"));
    assert_eq!(tally(&game), (1, 1));
    game.reload(&draft("@*.....*...**"));
    assert_eq!(tally(&game), (1, 3));
}

#[test]
fn no_small_brain_loses_or_doubles_a_turn_when_others_go_in_mid_period() {
    use gloam::internals::world::{WorkbenchWorldEdit, WorldCommand};
    let draft = |row: &str| {
        let script = r#"personality("c", #{ small_brain: say("hm") });"#;
        crate::support::Draft::new(&format!("@{row}"), "'c': Creature(\"c\")", script).set("world.ponder=1")
    };
    for seed in crate::support::seeds(10, 200) {
        let (mut rng, mut row) = (fastrand::Rng::with_seed(seed), "c".repeat(40));
        let mut game = draft(&row).run(60);
        game.events.clear();
        for _ in 0..3 {
            game.wait(rng.u32(5..20));
            let id = rng.usize(1..=40);
            if seed % 2 == 0 {
                game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::Remove { id: id as u32 }));
            } else {
                row.replace_range(id - 1..id, ".");
                game.reload(&draft(&row));
            }
        }
        game.wait(120 - game.world.now() as u32);
        for creature in game.world.creatures() {
            let turns = game.count(|event| matches!(event, Event::Say { id, .. } if *id == creature.id));
            assert_eq!(turns, 1, "seed {seed}, creature {}", creature.id);
        }
    }
}
