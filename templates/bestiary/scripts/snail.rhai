// A stomp leaves its shell. A kick sends the shell sliding into whoever is in its way, you included.
let kick = sequence([face(other()), turn(), become("sliding_shell")]);
let shell_look = #{
    colour: "#b5562e", accent: "#f2cf8a", length: 0.2, girth: 0.95, hips: 1, stance: 0.5, legs: 0,
    neck: 0, head: 0.05, snout: 0, eyes: 0, tail: 0, stripes: 2,
};

personality("snail", #{
    body: #{ speed: 1.8 },
    health: 1,
    contact: #{ damage: 1, stomp: true },
    brain: walk("ahead"),
    reactions: #{ stomped: become("shell") },
    look: shell_look + #{ length: 0.5, girth: 0.4, hips: 2.4, neck: 0.25, head: 0.3, eyes: 1, antennae: 0.5 },
});

personality("shell", #{
    contact: #{ stomp: true },
    brain: sequence([wait(8), become("snail")]),
    reactions: #{ touched: kick, stomped: kick, hurt: kick },
    look: shell_look,
});

personality("sliding_shell", #{
    body: #{ speed: 12 },
    relations: #{ prey: ["player", "snail"] },
    contact: #{ damage: 1, stomp: true },
    brain: walk("ahead", #{ ledges: "fall" }),
    reactions: #{ stomped: become("shell") },
    look: shell_look + #{ glow: 0.6 },
});
