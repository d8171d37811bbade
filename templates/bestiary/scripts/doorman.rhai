// A hidden director. The gates named "cleared" are shut while the player's room has any creature alive.
let anyone_left = condition("anyone left", |me| me.bodies(100).some(|body| body.kind != "player"));

personality("doorman", #{
    brain: when(near("player", 100), selector([
        when(anyone_left, signal("cleared", false)),
        sequence([wait(0.5), signal("cleared", true)]),
    ])),
    look: #{ hidden: true },
});
