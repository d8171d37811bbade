// A boss. His health chooses one of three phases, and he can be hurt only while he rests after an attack.
fn phase(cry, attack) {
    sequence([
        shielded("all", sequence([say(cry), play("howl", 1.2)])),
        forever(sequence([shielded("all", attack), play("stunned", 1.5)])),
    ])
}

let leap = sequence([face("player"), play("crouch", 0.6), hop(7, 4)]);
let volley = shoot("player", #{ count: 3, spread: 30, gravity: 0.4, speed: 6 });
let charge = sequence([face("player"), play("windup", 0.7), walk("ahead", #{ walls: "stop", ledges: "fall" })]);

let fight = selector([
    when(health_below(5), phase("To me, my grubs!", sequence([optional(summon("grub", #{ limit: 2 })), charge]))),
    when(health_below(9), phase("Enough!", sequence([volley, volley, leap]))),
    phase("Kneel.", sequence([leap, leap])),
]);

// The arena is a zone. A player who dies leaves it, so the door opens and he is whole for the next try.
personality("king", #{
    body: #{ width: 1.8, height: 2.2, speed: 10, weight: 20, stuns: false },
    health: 12,
    persistent: true,
    contact: #{ damage: 1, stomp: true },
    brain: selector([
        when(signalled("arena"), sequence([signal("arena door", false), fight])),
        shielded("all", sequence([signal("arena door", true), heal(itself(), 12), move_to(home()), idle()])),
    ]),
    reactions: #{ dying: sequence([say("My crown..."), signal("arena door", true), wait(2), win()]) },
    look: #{
        colour: "#5a1c2c", accent: "#ffc840", eye_colour: "#fff0a0", upright: 0.75, hunch: 0.35, length: 0.5,
        girth: 0.58, hips: 0.75, stance: 0.36, legs: 2, leg_width: 0.17, arms: 0.6, neck: 0.08, head: 0.3,
        snout: 0.14, horns: 0.4, eye_size: 0.05, spines: 0.2, fur: 0.1, tail: 0.7, glow: 0.5,
    },
});
