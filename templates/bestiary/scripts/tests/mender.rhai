test("it heals a brute for as long as it lives", || {
    room(`
        ####################
        #..#...............#
        #@.#........b....m.#
        ####################
    `, #{ m: "mender", b: "brute" });
    harm("b", 3);
    expect(the("b").health == 1);
    within(1, || the("b").health == 4);
    harm("m", 2);
    wait(1);
    harm("b", 3);
    throughout(3, || the("b").health == 1);
});

test("it backs away from the player", || {
    room(`
        ################
        #..............#
        #.@.m..........#
        ################
    `, #{ m: "mender" });
    within(2, || distance(the("m"), player()) > 5);
});
