let hall = `
    ########################
    #......................#
    #......................#
    #....====......====....#
    #......................#
    #..........@.....w.....#
    ########################
`;

test("it casts, teleports well away from the player, and never walks", || {
    room(hall, #{ w: "warlock" });
    throughout(3, || distance(the("w"), at("w")) == 0);
    expect(player().health == 4);
    within(1, || count("teleported") == 1);
    expect(distance(the("w"), player()) > 3);
    within(2, || count("shot") == 2);
});

test("a hit sends it off at once", || {
    room(hall, #{ w: "warlock" });
    harm("w", 1);
    within(0.5, || count("teleported") == 1);
});
