test("it splits in two, each half in two again, and there it ends", || {
    room(`
        ################
        #..#...........#
        #..#...........#
        #..#...........#
        #@.#.....s.....#
        ################
    `, #{ s: "slime" });
    harm("slime", 2);
    within(0.1, || every("half_slime").len() == 2);
    wait(1);
    expect(distance(every("half_slime")[0], every("half_slime")[1]) > 2);
    harm("half_slime", 1);
    within(0.1, || every("small_slime").len() == 2);
    harm("small_slime", 1);
    wait(1);
    expect(every("slime").is_empty() && every("half_slime").len() == 1 && every("small_slime").len() == 1);
});
