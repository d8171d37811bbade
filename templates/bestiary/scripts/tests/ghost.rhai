test("it moves only while the player looks away, and walls do not stop it", || {
    room(`
        ################
        #......#.....g.#
        #......#.......#
        #..@...#.......#
        ################
    `, #{ g: "ghost" });
    throughout(2, || distance(the("g"), at("g")) == 0);
    tap("left");
    within(3, || the("g").x < 6.5);
    tap("right");
    wait(0.1);
    let x = the("g").x;
    throughout(2, || the("g").x == x);
    tap("left");
    within(2, || player().health == 4);
});
