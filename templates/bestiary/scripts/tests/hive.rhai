test("it keeps three wasps, and makes no more once it is broken", || {
    room(`
        ##############
        #..#.........#
        #..#.........#
        #@.#......h..#
        ##############
    `, #{ h: "hive" });
    within(6, || every("wasp").len() == 3);
    throughout(5, || every("wasp").len() == 3);
    harm("wasp", 1);
    within(3, || count("summoned") == 4);
    harm("hive", 4);
    harm("wasp", 1);
    throughout(5, || count("summoned") == 4);
});

test("a wasp flies at the player and stings", || {
    room(`
        ##########
        #.......w#
        #........#
        #.@......#
        ##########
    `, #{ w: "wasp" });
    within(10, || player().health == 4);
});
