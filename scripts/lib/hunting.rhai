// Branches that several creatures share. A function here builds nodes; each creature gets its own state.

// Runs `attack` to its end once the prey is within `tiles` with no wall between, then rests for `seconds`.
fn attack_within(tiles, seconds, attack) {
    cooldown(seconds, when(sequence([near(prey(), tiles), clear_shot(prey())]), commit(attack)))
}

// A bite on the run: it winds up without stopping, so running straight on is no escape. Jump it, or stun it.
fn lunge(target, windup, reach) {
    sequence([
        optional(timeout(windup, parallel([forever(chase(target)), pose("windup")]))),
        strike(target, #{ windup: 0.05, reach: reach, recover: 0.7 }),
    ])
}

// Where a shot that leaves in `delay` seconds at `speed` would meet the prey, if that keeps on as it is going.
fn ahead_of_prey(delay, speed) {
    |me| {
        let at = me.locate(prey());
        if at == () { return; }
        let was = me.recall("tracked", [at[0], me.time]);
        me.remember("tracked", [at[0], me.time]);
        let gap = me.time - was[1];
        if gap <= 0 || gap > 0.1 || at[0] == was[0] { return prey(); }
        let pace = (at[0] - was[0]) / gap;
        let spot = [at[0], at[1] - 0.7];
        for guess in 0..4 { spot[0] = at[0] + pace * (delay + me.distance(spot) / speed); }
        spot
    }
}

// Chases the prey. Where there is no way, or nobody is there any more, it stands and stares for a moment.
fn pursue(options) {
    forever(selector([chase(prey(), options), timeout(0.4, watch(prey()))]))
}

// Goes to see what that was, and then thinks no more of it.
fn look_into_it() {
    when(knows(hunch()), sequence([investigate(hunch(), #{ pace: 0.5 }), calm_down()]))
}

// Strolls and rests, and does not stray far from home.
fn stroll(tiles) {
    forever(selector([
        sequence([near(home(), tiles), wander(tiles), linger(0.8, 2.5)]),
        move_to(home(), #{ pace: 0.5 }),
        // With no way home it makes do, and leaves a ledge that is too small to stroll on.
        sequence([optional(selector([wander(tiles), wander(12)])), linger(1, 3)]),
    ]))
}
