test("it throws over a wall that would stop a straight shot", || {
    room(`
        ################
        #..............#
        #..............#
        #..............#
        #..............#
        #......#.......#
        #.@....#.....a.#
        ################
    `, #{ a: "ape" });
    within(2.5, || player().health == 4);
    expect(the("a").x > 8);
});
