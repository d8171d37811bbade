// A ceiling dropper. It lets go as you pass beneath, hunts you for a moment, and climbs back to its place.
personality("spider", #{
    body: #{ width: 0.8, height: 0.8, speed: 5, jump_up: 0, clings: true },
    health: 1,
    contact: #{ damage: 1, stomp: true },
    brain: sequence([
        above("player", 2.5),
        play("windup", 0.25),
        steer(0, 12),
        wait(0.4),
        optional(timeout(2, forever(chase("player")))),
        move_to(home()),
    ]),
    look: #{
        colour: "#3c2c52", accent: "#ff4f7a", eye_colour: "#ff9ab0", length: 0.5, girth: 0.4, hips: 1.9,
        legs: 8, leg_width: 0.07, sprawl: 1, neck: 0, snout: 0, eyes: 6, stripes: 2, tail: 0, glow: 0.3,
    },
});
