// A walker. It hurts on touch, turns at walls and ledges, and dies to a stomp.
personality("grub", #{
    body: #{ width: 1.1, height: 0.7, speed: 2.5 },
    health: 1,
    contact: #{ damage: 1, stomp: true },
    brain: walk("ahead"),
    look: #{
        colour: "#a8905c", accent: "#4a2c18", eye_colour: "#ff7040", length: 0.8, girth: 0.6, hips: 0.9,
        stance: 0.5, legs: 8, leg_width: 0.07, neck: 0, head: 0.5, snout: 0, tail: 0, stripes: 5,
    },
});
