test("it charges past the player into the wall, and only then can be hurt", || {
    room(`
        ##################
        #................#
        #................#
        #................#
        #................#
        #..n...@.......b.#
        ##################
    `, #{ b: "boar", n: marker("near") });
    throughout(0.6, || distance(the("b"), at("b")) == 0);
    within(1, || the("b").x < 11);
    expect(the("b").shielded);
    hold("jump", 0.4);
    within(1, || the("b").stunned);
    expect(the("b").x < 2 && player().health == 5);
    put_player("near");
    tap("left strike");
    within(0.3, || the("b").health == 2);
    within(3, || the("b").shielded);
});

test("it is shielded while it sees nobody", || {
    room(`
        ##########
        #..#.....#
        #@.#...b.#
        ##########
    `, #{ b: "boar" });
    wait(0.1);
    throughout(1, || the("b").shielded);
});
