test("a stomp leaves a shell, from which the snail comes out again", || {
    room(`
        ############
        #..........#
        #..........#
        #..@.......#
        #..........#
        #..s.....p.#
        ############
    `, #{ s: "snail", p: marker("aside") });
    within(1, || the("s").kind == "shell");
    put_player("aside");
    let x = the("s").x;
    throughout(7, || the("s").x == x);
    within(2, || the("s").kind == "snail");
});

test("a kicked shell spares the kicker, kills snails, and hurts on the rebound", || {
    room(`
        ##################
        #................#
        #.@.o......s...s.#
        ##################
    `, #{ o: "shell", s: "snail" });
    press("right");
    within(1, || the("o").kind == "sliding_shell");
    press("");
    within(1.5, || every("snail").is_empty());
    expect(player().health == 5);
    within(3, || player().health == 4);
});
