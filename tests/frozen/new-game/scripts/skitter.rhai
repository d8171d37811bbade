// Steals loose embers and hoards them in its den. A stone makes it drop one; so does finding the den.
// It shows threats, carrying, and reactions.
import "lib/hunting" as hunting;
import "lib/life" as life;

personality("skitter", #{
    body: #{ width: 0.6, height: 0.5, speed: 7.4, jump_up: 4, jump_across: 5, climbs: true, pipes: true },
    senses: #{ range: 10, fov: 300, notice: 0.4, persistence: 2 },
    relations: #{ prey: [], threats: ["player", "lizard"] },
    look: #{
        colour: "#2e2626", accent: "#c9a36a", eye_colour: "#ffe9a8", length: 0.8, girth: 0.6, hips: 1.15,
        hunch: 0.4, legs: 6, sprawl: 0.8, leg_width: 0.07, stance: 0.5, antennae: 0.9, tail: 0, head: 0.44,
        neck: 0, snout: 0.1, stripes: 3, eye_size: 0.16,
    },
    health: 1,
    params: #{ nerve: vary(3, 4.5), territory: 9 },

    small_brain: life::daily(life::rounds(2)),
    brain: selector([
        // With a prize it thinks of nothing but home. If it cannot get there, it runs about with it.
        when(carrying(), selector([
            sequence([move_to(den()), drop(), say("tk tk"), play("eat", 0.8)]),
            flee(threat(), 12),
            wait(0.5),
        ])),
        // `commit` lets it run well clear, where `when` alone would stop it at the edge of its nerve.
        when(near(threat(), param("nerve")), commit(selector([
            timeout(2, flee(threat(), param("nerve") * 2)),
            // Cornered.
            play("crouch", 0.4),
        ]))),
        // `commit` keeps it going when a wall hides the ember on the way. The sniff is your chance to get there first.
        cooldown(1, when(can_reach(ember()), commit(timeout(8, sequence([
            move_to(ember()),
            play("sniff", 0.7),
            pick_up(),
            say("mine!"),
        ]))))),
        life::errands(),
        hunting::stroll(param("territory")),
    ]),

    reactions: #{
        stunned: say("eek!"),
        dying: sequence([say("eep"), play("dead", 1)]),
    },
});
