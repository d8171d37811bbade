// Small brains: what a creature wants from its day, on screen and off.

// Follows `routine`, but waits out the rain in a den and goes back to its post afterwards.
fn daily(routine) {
    states("about", #{
        about: forever(selector([when(rain_near(), enter("sheltering")), routine])),
        sheltering: sequence([
            optional(when(rain_near(), sequence([optional(go_home()), idle()]))),
            optional(travel(home())),
            enter("about"),
        ]),
    })
}

// Keeps to its post, and now and then makes a round of the rooms that many exits away.
fn rounds(rooms) {
    sequence([linger(60, 140), optional(roam(rooms)), linger(5, 20), optional(travel(home()))])
}

// For the brain: does what the small brain wants. Put it below whatever matters more.
fn errands() {
    when(wants("anything"), follow_wish())
}
