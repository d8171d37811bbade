// Harmless, and drawn to the open lamp. Its fluttering gives you away: shutter the lamp to be rid of it.
// It shows flight, targets that a closure works out, and `parallel`.
import "lib/life" as life;

// Somewhere on a wobbly ring over the lamp. It is asked only while the lamp is in sight.
let round_the_lamp = |me| {
    let lamp = me.locate("player");
    let angle = me.time * 2.6 + me.id * 2.4;
    [lamp[0] + 1.8 * cos(angle), lamp[1] - 1.6 + 0.7 * sin(angle * 1.7)]
};

personality("moth", #{
    body: #{ width: 0.5, height: 0.5, speed: 5, flies: true },
    senses: #{ range: 5, fov: 360, notice: 0.8, persistence: 1.5, hearing: 0 },
    relations: #{ prey: [], threats: ["lizard"] },
    look: #{
        colour: "#4a4658", accent: "#d9dcf0", eye_colour: "#9ff0ff", length: 0.6, girth: 0.36, hips: 0.8,
        legs: 6, leg_width: 0.05, stance: 0.5, wings: 1.6, antennae: 0.7, tail: 0, head: 0.32, neck: 0.03,
        snout: 0, fur: 0.14, glow: 0.5, stripes: 3, eyes: 1, eye_size: 0.16,
    },
    health: 1,
    params: #{ lure: 13, racket: 9 },

    small_brain: life::daily(life::rounds(1)),
    brain: selector([
        // The lamp comes before everything, even before a lizard.
        when(sees_lamp(param("lure")), parallel([
            forever(move_to(round_the_lamp)),
            forever(cooldown(1.5, sequence([near("player", 3.5), make_noise(param("racket"))]))),
        ])),
        when(near(threat(), 4), commit(timeout(2, flee(threat(), 6, #{ pace: 0.7 })))),
        life::errands(),
        sequence([calm_down(), near(home(), 5), wander(4, #{ pace: 0.35 }), linger(0.2, 1.2)]),
        move_to(home(), #{ pace: 0.4 }),
        sequence([optional(wander(4, #{ pace: 0.35 })), wait(1)]),
    ]),
});
