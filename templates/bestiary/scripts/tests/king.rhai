// The player is put on the shelf, in the zone and out of his reach.
let arena = `
    ####################
    #..#:#.............#
    #..#z#.............#
    #..###.............#
    #..#...............#
    #..#...............#
    #..|...............#
    #@.|..........k....#
    ####################
`;
let legend = #{ k: "king", z: zone("arena"), ":": zone("arena"), "|": gate("arena door") };

test("the arena locks behind the player, and he is whole again if the player dies", || {
    room(arena, legend);
    within(0.1, || signalled("arena door"));
    put_player("z");
    within(0.1, || !signalled("arena door"));
    harm("k", 3);
    harm("player", 5);
    within(2, || signalled("arena door") && the("k").health == 12);
});

test("he is shielded except while he rests", || {
    room(arena, legend);
    put_player("z");
    wait(0.1);
    throughout(3, || the("k").shielded);
    within(2, || !the("k").shielded);
    expect(the("k").anim == "stunned");
    within(2, || the("k").shielded);
});

test("he leaps, then throws, then summons and charges, and his death wins", || {
    room(arena, legend);
    put_player("z");
    within(3, || the("k").node == "hop");
    throughout(6, || count("shot") == 0);
    harm("k", 4);
    within(3, || count("shot") > 0);
    throughout(6, || count("summoned") == 0);
    harm("k", 4);
    within(3, || every("grub").len() == 1 && the("k").node == "walk");
    harm("k", 4);
    within(3, || count("won") == 1);
});
