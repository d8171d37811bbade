// Blind. It runs at whatever it hears and lashes out there, so crawl past it, or throw a stone.
// It shows hearing, and the blackboard.
import "lib/hunting" as hunting;
import "lib/life" as life;

// Noises that come close together wind it up. It returns whether it has heard enough to charge.
let has_heard_enough = |me| {
    let recent = me.time - me.recall("heard_at", -100) < me.param("attention");
    me.remember("heard_at", me.time);
    recent
};

personality("listener", #{
    body: #{ width: 0.9, height: 1.7, speed: 9.5, jump_up: 3, jump_across: 5 },
    senses: #{ range: 0, hearing: 2, persistence: 1.5 },
    // It cannot tell who made the noise, so a stone beside one of these sets it on them.
    relations: #{ prey: ["player", "shambler", "wolf"] },
    look: #{
        colour: "#b4b2c2", accent: "#c9788a", upright: 0.35, hunch: 0.45, length: 0.65, girth: 0.34,
        hips: 0.7, stance: 0.6, legs: 4, leg_width: 0.07, tail: 0.6, neck: 0.34, head: 0.27, snout: 0.1,
        ears: 0.62, eyes: 0,
    },
    params: #{ beat: 3, attention: 6, windup: 0.5 },

    small_brain: life::daily(idle()),
    brain: states("drift", #{
        drift: selector([
            when(selector([hears(), knows(prey())]), enter("listen")),
            life::errands(),
            patrol(param("beat"), #{ pace: 0.15, pause: 2.5 }),
        ]),

        // It stops and turns its ears first: your moment to stand still.
        listen: sequence([
            optional(face(noise())),
            selector([condition("has heard enough", has_heard_enough), play("listen", 0.8)]),
            enter("charge"),
        ]),

        charge: sequence([
            selector([
                // It has bumped into you.
                when(near(prey(), 1.8), commit(strike(prey(), #{ windup: param("windup") }))),
                when(near(noise(), 3), commit(hunting::lunge(noise(), param("windup"), 1.6))),
                optional(timeout(6, chase(noise()))),
            ]),
            enter("wonder"),
        ]),

        wonder: selector([
            when(selector([hears(), near(prey(), 1.8)]), enter("charge")),
            sequence([play("listen", 3), calm_down(), enter("drift")]),
        ]),
    }),
});
