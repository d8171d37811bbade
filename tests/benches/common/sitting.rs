//! The shipped world, played at random in its most crowded room.

use fastrand::Rng;
use gloam::internals::content::GameSources;
use gloam::internals::physics::{Input, Key};
use gloam::internals::runner::{GameRunner, RunOptions};
use gloam::internals::world::{WorkbenchWorldEdit, WorldCommand};

pub fn played(sources: &GameSources, ticks: u64, keeps_history: bool) -> GameRunner {
    let mut runner = GameRunner::new(sources, RunOptions { keeps_history, ..RunOptions::default() });
    let content = runner.world().expect("the shipped game loads").content().clone();
    let (_, room) = content.rooms().max_by_key(|(_, room)| room.spawns.len()).unwrap();
    runner.apply(WorldCommand::Invincible(true));
    let (rng, mut keys) = (&mut Rng::with_seed(1), Input::NONE);
    for tick in 0..ticks {
        if tick % 300 == 0 {
            let feet = room.spawns[rng.usize(..room.spawns.len())].cell.feet();
            runner
                .apply(WorldCommand::Stage(WorkbenchWorldEdit::PutPlayer { room: room.name.clone(), feet }));
        }
        if tick % 20 == 0 {
            keys = Key::ALL.into_iter().filter(|_| rng.u8(..3) == 0).collect();
        }
        runner.tick(keys).unwrap();
    }
    runner
}
