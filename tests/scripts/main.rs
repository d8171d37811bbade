//! Behaviour trees, scripts, minds and the rules that creatures react to.

#[path = "../support/mod.rs"]
mod support;

mod analysis;
mod closures;
mod command;
mod cover;
mod docs;
mod fast_path;
mod leaves;
mod limits;
mod memory;
mod mistakes;
mod nodes;
mod personalities;
mod random_trees;
mod reloads;
mod rules;
mod senses;
mod shipped;
mod spelling;
mod spikes;
mod verbs;

use gloam::internals::diagnostic::{Problem, SourceFile};
use gloam::internals::world::Event;
use support::{Draft, Game};

/// One creature, `c`, in a hall. The player is shut in a cell of its own.
const HALL: &str = "
    ########################
    #.@#...................#
    ####...................#
    ####...................#
    ####..a....c.......b...#
    ########################";
const LEGEND: &str = r#"'c': Creature("c"), 'a': Marker("a"), 'b': Marker("b")"#;

/// Tests that scripts can use: `between(a, b)` holds from tick `a` to just before tick `b`.
const CLOCK: &str = r#"
    fn between(a, b) { condition("between", |me| { let t = round(me.time * 60); t >= a && t < b }) }
    fn fail() { condition("fail", |me| false) }
    fn ticks(n) { wait(n / 60.0) }
"#;

fn with_script(script: &str) -> Draft {
    Draft::new(HALL, LEGEND, &format!("{script}\n{CLOCK}"))
}

fn with_fields(fields: &str) -> Draft {
    with_script(&format!("personality(\"c\", #{{ {fields} }});"))
}

fn with_brain(brain: &str) -> Draft {
    with_fields(&format!("brain: {brain}"))
}

impl Draft {
    fn file(mut self, path: &str, text: &str) -> Self {
        self.sources
            .files
            .insert(format!("scripts/{path}"), SourceFile::new(&format!("scripts/{path}"), text));
        self
    }

    fn run(&self, ticks: u32) -> Game {
        let mut game = self.start();
        game.wait(ticks);
        game
    }

    fn errors(&self) -> Vec<Problem> {
        self.problems().into_iter().filter(Problem::is_error).collect()
    }
}

impl Game {
    /// Everything said, as `tick:text`, after checking that no script made a mistake.
    #[track_caller]
    fn speech(&self) -> String {
        assert_eq!(self.mistakes(), Vec::<&Problem>::new());
        let said = self.events.iter().filter_map(|(tick, event)| match event {
            Event::Say { text, .. } => Some(format!("{tick}:{text}")),
            _ => None,
        });
        said.collect::<Vec<_>>().join(" ")
    }

    fn mistakes(&self) -> Vec<&Problem> {
        self.events
            .iter()
            .filter_map(
                |(_, event)| if let Event::ScriptError(problem) = event { Some(&**problem) } else { None },
            )
            .collect()
    }

    fn count(&self, counts: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| counts(event)).count()
    }

    fn node(&self, id: u32) -> Option<&str> {
        let creature = self.creature(id);
        creature.mind.node(self.world.content().personalities.get(creature.kind))
    }

    fn feet(&self, id: u32) -> (f32, f32) {
        self.creature(id).feet().into()
    }
}
