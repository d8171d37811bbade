test("it hops toward the player, twice low and then high", || {
    room(`
        ##############
        #............#
        #............#
        #............#
        #............#
        #............#
        #............#
        #.@.......t..#
        ##############
    `, #{ t: "toad" });
    within(1, || the("t").y < 7);
    throughout(1.8, || the("t").y > 6.5);
    expect(the("t").x < at("t").x - 4);
    within(1.5, || the("t").y < 4);
});
