// Branches that several creatures share. A function here builds nodes; each creature gets its own state.

// Runs `attack` to its end once the prey is within `tiles` with no wall between, then rests for `seconds`.
fn attack_within(tiles, seconds, attack) {
    cooldown(seconds, when(sequence([near(prey(), tiles), clear_shot(prey())]), commit(attack)))
}

// Chases the prey. Where there is no way, or nobody is there any more, it stands and stares for a moment.
fn pursue(options) {
    forever(selector([chase(prey(), options), timeout(0.4, watch(prey()))]))
}

// Goes to see what that was, and then thinks no more of it.
fn look_into_it() {
    when(knows(hunch()), sequence([investigate(hunch()), calm_down()]))
}

// Strolls and rests, and does not stray far from home.
fn stroll(tiles) {
    forever(selector([
        sequence([near(home(), tiles), wander(tiles), linger(0.8, 2.5)]),
        move_to(home(), #{ pace: 0.5 }),
        sequence([optional(wander(tiles)), linger(1, 3)]),
    ]))
}
