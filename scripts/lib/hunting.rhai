// Branches that several creatures share. A function here builds nodes; each creature gets its own state.

// Runs `attack` to its end once the prey is within `tiles` with no wall between, then rests for `seconds`.
fn attack_within(tiles, seconds, attack) {
    cooldown(seconds, when(sequence([near(prey(), tiles), clear_shot(prey())]), commit(attack)))
}

// A bite on the run. It winds up without stopping, and then holds the bite for a moment until you are in reach, so
// neither running on nor hopping is an escape. Jump as the wind-up ends, get above it, or stun it.
fn lunge(target, windup, reach) {
    let in_reach = near(target, reach + 0.6);
    sequence([
        race([forever(chase(target)), pose("windup"), sequence([delay(windup), optional(timeout(0.45, wait_until(in_reach)))])]),
        strike(target, #{ windup: 0.05, reach: reach, recover: 0.6 }),
    ])
}

// It has just seen the player jump twice in a row from one level. Jumping from ledge to ledge does not count.
fn sees_hopping() {
    condition("player is hopping", |me| {
        let rise = -(me.velocity("player") ?? [0, 0])[1];
        let since = me.time - me.recall("jumped_at", -9);
        if rise > 14 && since > 0.3 {
            let level = me.locate("player")[1];
            if since < 0.95 && abs(level - me.recall("jumped_from", level)) < 0.9 { me.remember("hopped_at", me.time); }
            me.remember("jumped_at", me.time);
            me.remember("jumped_from", level);
        }
        me.time - me.recall("hopped_at", -9) < 4
    })
}

// One jump is a dodge, but hopping is a rhythm. It rears as it runs, and snatches a hopper out of the air.
fn snatch_hopper(tiles, windup) {
    let in_reach = near("player", 2.8);
    when(sequence([sees_hopping(), near("player", tiles), clear_shot("player")]), commit(sequence([
        race([forever(optional(chase("player"))), pose("windup"), sequence([delay(windup), optional(timeout(1.5, wait_until(in_reach)))])]),
        optional(strike("player", #{ windup: 0, reach: 2, recover: 0.4 })),
    ])))
}

// Where a shot that leaves in `delay` seconds at `speed` would meet the prey, if that keeps on as it is going.
fn ahead_of_prey(delay, speed) {
    |me| {
        let at = me.locate(prey());
        if at == () || !me.sees("player") { return prey(); }
        let pace = me.velocity("player")[0];
        let spot = [at[0], at[1] - 0.7];
        for guess in 0..4 { spot[0] = at[0] + pace * min(delay + me.distance(spot) / speed, 1.5); }
        if me.solid(spot) { prey() } else { spot }
    }
}

// While the prey runs on at a distance, makes for where it will be, and not for where it is.
fn cut_off(speed) {
    let is_running = condition("prey is running", |me| me.sees("player") && abs(me.velocity("player")[0]) > 4);
    when(sequence([is_running, invert(near(prey(), 4))]), chase(ahead_of_prey(0, speed), #{ flank: true }))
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
        sequence([optional(selector([wander(4), wander(12)])), linger(1, 3)]),
    ]))
}
