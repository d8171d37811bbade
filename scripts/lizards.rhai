// One base and three breeds. They hunt moths and skitters as gladly as they hunt you.
// They show inheritance: `extends`, `params`, `slots` and `inherited()`.
import "lib/hunting" as hunting;
import "lib/life" as life;

personality("lizard", #{
    body: #{ width: 1.0, height: 0.7, speed: 7, jump_up: 2, jump_across: 3 },
    senses: #{ range: 12, fov: 160, notice: 0.6, persistence: 6 },
    relations: #{ prey: ["player", "moth", "skitter"] },
    look: #{
        colour: "#1d2b22", accent: "#63c74d", eye_colour: "#eaffb0", segments: 8, length: 1.35, girth: 0.46,
        hips: 0.85, stance: 0.5, sprawl: 0.45, hunch: 0.06, neck: 0.14, head: 0.44, snout: 0.36, tail: 1.6,
        spines: 0.26, eyes: 1, leg_width: 0.14,
    },
    params: #{ territory: 6, reach: 1.2, windup: 0.45 },
    slots: #{
        bite: hunting::lunge(prey(), param("windup"), param("reach")),
        // What it does about prey that it cannot get at.
        thwarted: hunting::pursue(#{}),
    },

    small_brain: life::daily(selector([
        cooldown(30, when(sequence([heard_prey(10), invert(fed_within(120))]), timeout(40, hunt()))),
        life::rounds(2),
    ])),
    brain: selector([
        hunting::snatch_hopper(9, param("windup")),
        hunting::attack_within(param("reach") + 3.2, 0.8, slot("bite")),
        when(can_reach(prey()), hunting::pursue(#{})),
        when(knows(prey()), slot("thwarted")),
        hunting::look_into_it(),
        life::errands(),
        hunting::stroll(param("territory")),
    ]),
    reactions: #{ hurt: play("hurt", 0.3) },
});

// Heavy, and cannot jump. It waits beneath you, for as long as it takes.
personality("stalker_lizard", #{
    extends: "lizard",
    body: #{ height: 0.8, speed: 6.8, jump_up: 0, jump_across: 0, jump_down: 0 },
    senses: #{ fov: 200, persistence: 12 },
    relations: #{ prey: ["player", "moth", "skitter", "wolf"] },
    look: #{ girth: 0.54, spines: 0.34 },
    health: 5,
    params: #{ reach: 1.6, windup: 0.5 },
    slots: #{
        bite: sequence([say("hsss"), inherited()]),
        thwarted: wait_beneath(prey()),
    },
});

// Climbs ladders. Where it cannot follow, it guards the way down.
personality("cliff_lizard", #{
    extends: "lizard",
    body: #{ width: 0.9, climbs: true },
    routes: #{ climb: 0.5, jump: 2, closest: 1 },
    senses: #{ persistence: 9 },
    look: #{ colour: "#182236", accent: "#3fa7ff", girth: 0.36, tail: 2.2, stripes: 6, horns: 0.4, spines: 0 },
    slots: #{ thwarted: selector([guard(prey()), inherited()]) },
});

// Small, quick and frail. It takes any pipe that saves it a step.
personality("pipe_lizard", #{
    extends: "lizard",
    body: #{ width: 0.7, height: 0.5, speed: 7.6, jump_up: 3, jump_across: 4, pipes: true },
    routes: #{ pipe: 0.3 },
    look: #{ colour: "#2e1a2a", accent: "#ff6fb5", girth: 0.36, length: 1.6, tail: 2.4, spines: 0, ears: 0.35, stripes: 4 },
    health: 2,
    params: #{ territory: 10, reach: 0.9, windup: 0.5 },
});
