//! Reloading leaks nothing. This binary's allocator counts each thread's live bytes.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::rc::Rc;

use gloam::internals::content;
use gloam::internals::world::WorldCommand;

use crate::with_script;

thread_local! {
    static LIVE: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE.set(LIVE.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_thousand_reloads_good_and_bad_leave_memory_flat() {
    let draft = |round: u32| {
        let slip = ["", "", "chace(1);", "((", "let m = #{}; m.f = || m;"][round as usize % 5];
        let script = format!(
            r#"import "lib/x" as x; {slip} let word = "w{round}";
            personality("c", #{{ brain: parallel([x::BUSY, forever(action("a{round}", |me| {{
                let knot = []; let f = || knot; knot.push(f);
                me.remember("word", word)
            }}))]) }});"#
        );
        with_script(&script)
            .file("lib/x.rhai", r#"export const BUSY = forever(action("b", |me| me.wander(4)));"#)
    };
    let (mut game, mut adopted, mut live) = (draft(0).start(), 0, Vec::new());
    for round in 1..=1_000 {
        let draft = draft(round);
        if let Some(content) = content::load(&draft.sources, &draft.demands, &mut Vec::new()) {
            game.world.apply(WorldCommand::Reload(Rc::new(content)));
            adopted += 1;
        }
        game.wait(2);
        game.events.clear();
        live.extend([100, 1_000].contains(&round).then(|| LIVE.get()));
    }
    assert_eq!(adopted, 600);
    assert!(live[1] - live[0] < 8_000, "{live:?}");
}
