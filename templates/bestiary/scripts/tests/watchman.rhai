let yard = `
    ######################
    #................|...#
    #.@.......w......|.h.#
    ######################
`;
let legend = #{ w: creature("watchman", #{ facing: "left" }), h: "hound", "|": gate("alarm") };

test("he sees an open lamp and raises the alarm, which lets out the hound", || {
    room(yard, legend);
    within(3, || said("Who goes there?"));
    throughout(0.8, || !signalled("alarm") && the("h").x > 18);
    within(0.5, || signalled("alarm"));
    within(3, || the("h").x < 10);
});

test("he misses a shuttered lamp outside his own light", || {
    room(`
        ######################
        #....................#
        #.@...........w......#
        ######################
    `, legend);
    tap("lamp");
    throughout(15, || !signalled("alarm"));
});
