test("it fires five at once, and does not budge when it is hit", || {
    room(`
        ##############
        #............#
        #............#
        #.@.....n.t..#
        ##############
    `, #{ t: "thistle", n: marker("near") });
    within(3, || count("missile_landed") == 5);
    expect(player().health == 4);
    put_player("near");
    hold("right", 0.15);
    tap("strike");
    within(0.3, || the("t").health == 2);
    throughout(1, || distance(the("t"), at("t")) < 0.05);
});

test("it holds its fire while the player is behind a wall", || {
    room(`
        ############
        #..........#
        #...#......#
        #..@#....t.#
        ############
    `, #{ t: "thistle" });
    throughout(3, || count("shot") == 0);
});
