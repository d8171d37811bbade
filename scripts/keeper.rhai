// The keeper of the beacon, in levels/eyrie.ron. It cannot be hurt, and each phase asks one question:
//
//   light    It dives at the open lamp. Where do you stand when you open it?
//   noise    Blinded, it dives at what it hears. Where does your stone land?
//   hiding   It stands watch over the flame, twice. When do you leave the reeds?
//
// It shows a boss. Each phase is a personality with a court of its own, and ends in a signal that opens the
// next. Signals are saved with the game, so a phase that is won stays won. keeper_props.rhai has the rest.

// Picks the spot to dive at. A player who is moving is cut off, so the dodge is to stop or to turn.
fn aim(target) {
    action("aim", |me| {
        let spot = me.locate(target);
        if spot == () { return FAILURE; }
        me.remember("spot", spot);
        let gap = me.distance_between(spot, "player");
        if gap == () || gap > 1.5 { return; }
        let run = me.velocity("player")[0] * (me.param("windup") + 0.25);
        for share in [0.25, 0.5, 0.75, 1] {
            let ahead = [spot[0] + run * share, spot[1] - 0.5];
            if me.solid(ahead) { return; }
            me.remember("spot", me.floor_below(ahead) ?? ahead);
        }
    })
}

// Its one attack: it marks a spot, rears, falls on it in a burst of fire, and lies there for a moment.
fn dive(target) {
    let spot = recalled("spot");
    commit(sequence([
        aim(target),
        face(spot),
        summon("keeper_mark", #{ at: spot, bound: true }),
        play("windup", param("windup")),
        race([glide(spot, 40), pose("strike")]),
        summon("keeper_fire"),
        optional(blast(param("reach"))),
        play("crouch", param("rest")),
    ]))
}

fn circle(tiles) {
    let side = |right| glide(offset(home(), right, -1), 2);
    forever(sequence([glide(home(), 7), side.call(tiles), side.call(-tiles)]))
}

fn cry(words) { sequence([say(words), play("howl", 2)]) }

fn all_lit(braziers) { sequence(braziers.map(|number| signalled(`brazier ${number}`))) }

// It does `fight` until `is_won`. Then it cries `words`, the gate opens, and it does `leave`.
fn phase(gate, plan) {
    selector([
        sequence([signalled(gate), plan.leave]),
        sequence([
            race([wait_until(plan.is_won), forever(plan.fight)]),
            play("hurt", 0.6),
            cry(plan.words),
            signal(gate, true),
        ]),
    ])
}

let fly_on = sequence([turn(#{ to: "left" }), race([steer(-14, -7), delay(1.2)]), vanish()]);

// Waits unseen in a court until the gate to it is open, and then appears as `kind`.
fn roost(kind, gate) {
    personality(`${kind}_roost`, #{
        body: #{ flies: true, phases: true },
        look: #{ hidden: true },
        brain: sequence([wait_until(signalled(gate)), wait(1.2), become(kind)]),
    });
}

// ---- Light. It has eyes for nothing else. A wisp by the first brazier shows what comes of that.

// A flick of the shutter only turns its head. Once it is roused, it sees the lamp from twice as far.
let sees_the_lamp = selector([
    sees_lamp(param("lure")),
    sequence([knows(prey()), sees_lamp(param("lure") * 2)]),
]);
let snuff_the_lamp = when(sees_the_lamp, sequence([race([watch("player"), delay(0.4)]), dive("player")]));

personality("keeper", #{
    body: #{ width: 2.6, height: 3, flies: true, phases: true, hovers: true, weight: 1000, stuns: false },
    senses: #{ range: 0, hearing: 0, persistence: 6 },
    light: #{ radius: 8, colour: "#5c2a16" },
    params: #{ windup: 1.1, rest: 1.2, reach: 1.2, lure: 14 },
    look: #{
        colour: "#241a2a", accent: "#ff7a30", eye_colour: "#fff2c0", segments: 7, upright: 0.88, hunch: 0.45,
        length: 0.85, girth: 0.44, hips: 1.2, stance: 0.3, legs: 0, leg_width: 0.05, arms: 1.15, neck: 0.3,
        head: 0.24, snout: 0.34, horns: 0.65, eyes: 6, eye_size: 0.035, tail: 1, brush: 1, fur: 0.24,
        spines: 0.2, stripes: 4, sac: 0.2, glow: 0.3,
    },
    brain: phase("keeper blinded", #{
        fight: selector([
            snuff_the_lamp,
            when(sequence([near("keeper_wisp", 30), near("player", 22)]), sequence([
                face("keeper_wisp"),
                cry("No light but mine."),
                dive("keeper_wisp"),
            ])),
            circle(4),
        ]),
        is_won: all_lit([1, 2, 3]),
        words: "My eyes!",
        leave: fly_on,
    }),
});

// The same dive, smaller, for the player to meet first.
personality("keeper_whelp", #{
    extends: "keeper",
    body: #{ width: 0.8, height: 0.9 },
    light: #{ radius: 2.2, colour: "#70381a" },
    params: #{ windup: 0.8, rest: 0.8, reach: 1.5, lure: 11 },
    look: #{ head: 0.38, horns: 0.3, eyes: 2, eye_size: 0.08, stripes: 0 },
    brain: selector([snuff_the_lamp, circle(2)]),
});

// ---- Noise. The court is flooded, so only a crawl is silent. A drip by the first brazier gives it away.

roost("keeper_blind", "keeper blinded");

personality("keeper_blind", #{
    extends: "keeper",
    senses: #{ hearing: 3 },
    look: #{ eyes: 0, ears: 0.45 },
    brain: phase("keeper tricked", #{
        fight: selector([
            once(when(near("player", 19), commit(cry("I can still hear you.")))),
            when(hears(), dive(noise())),
            race([circle(5), pose("listen")]),
        ]),
        is_won: all_lit([4, 5, 6]),
        words: "Enough tricks.",
        leave: fly_on,
    }),
});

// ---- Hiding. It comes down to the floor, and blazes so that only the reeds hide you.

// It turns its back to feed the flame, and lifts its head before it looks round. A noise cuts that short.
let keep_watch = sequence([
    glide(home(), 12),
    turn(#{ to: "right" }),
    wait(2.5),
    turn(#{ to: "left" }),
    named("back turned", sequence([
        race([play("eat", param("feeding")), wait_until(hears())]),
        play("listen", 0.9),
    ])),
]);

let stand_watch = selector([when(knows(prey()), sequence([dive(prey()), calm_down()])), forever(keep_watch)]);
let be_robbed = when(interrupted("back turned"), remember("robbed", true));

roost("keeper_wary", "keeper tricked");

personality("keeper_wary", #{
    extends: "keeper",
    senses: #{ range: 17, fov: 170, edge: 0, notice: 0.7, hearing: 3 },
    light: #{ radius: 19, colour: "#4c2410" },
    params: #{ feeding: 3.5 },
    look: #{ sac: 0.32 },
    brain: phase("keeper robbed", #{
        fight: stand_watch,
        is_won: remembers("robbed"),
        words: "Thief!",
        leave: fly_on,
    }),
    reactions: #{ touched: be_robbed },
});

roost("keeper_last", "keeper robbed");

personality("keeper_last", #{
    extends: "keeper_wary",
    params: #{ feeding: 3, windup: 0.9 },
    look: #{ sac: 0.16 },
    brain: phase("keeper beaten", #{
        fight: stand_watch,
        is_won: remembers("robbed"),
        words: "That was the last of it.",
        leave: become("keeper_spent"),
    }),
});

// ---- The ending. It lies in the cold until the beacon is lit, and then has the last word.

let last_words = [
    "I kept it so long, for fear it would go out.",
    "I had forgotten what it was for.",
    "Look. They were waiting.",
];

let farewell = sequence([
    race([wait_until(has_won()), forever(play("crouch", 60))]),
    signal("keeper has spoken", true),
    wait(2),
    glide(offset("player", 6, -1), 9),
    turn(#{ to: "left" }),
    sequence(last_words.map(|line| sequence([say(line), wait(3.6)]))),
    play("howl", 2),
]);

personality("keeper_spent", #{
    extends: "keeper",
    relations: #{ prey: [] },
    light: #{ radius: 7, colour: "#20242c" },
    look: #{ colour: "#3a3846", accent: "#d8d4e4", sac: 0, stripes: 0, glow: 0.1 },
    brain: sequence([calm_down(), selector([signalled("keeper has spoken"), farewell]), idle()]),
});
