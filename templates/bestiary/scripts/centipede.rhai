// A wall crawler. It follows its surface round every corner, and is too spiny to stomp.
personality("centipede", #{
    body: #{ width: 0.8, height: 0.8, speed: 3, clings: true },
    health: 2,
    contact: #{ damage: 1 },
    brain: walk("ahead", #{ ledges: "follow", walls: "follow" }),
    look: #{
        colour: "#7a2430", accent: "#ffb03a", segments: 8, length: 1.1, girth: 0.4, hips: 0.9, stance: 0.35,
        legs: 14, leg_width: 0.05, sprawl: 0.5, neck: 0, snout: 0.05, antennae: 0.5, spines: 0.4, tail: 0.3,
    },
});
