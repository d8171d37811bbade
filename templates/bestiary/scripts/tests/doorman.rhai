test("it opens the gate when the last creature is dead, and not while a slime splits", || {
    room(`
        ############
        #..#.......#
        #..#.......#
        #..#.......#
        #@.#...s..d#
        ############
    `, #{ s: "half_slime", d: "doorman" });
    harm("s", 1);
    throughout(1, || !signalled("cleared"));
    harm("small_slime", 1);
    throughout(1, || !signalled("cleared"));
    harm("small_slime", 1);
    within(1, || signalled("cleared"));
});
