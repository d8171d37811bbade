test("it goes right round a block", || {
    room(`
        ############
        #..........#
        #....c.....#
        #...####...#
        #...####...#
        #..........#
        #..........#
        #@.........#
        ############
    `, #{ c: "centipede" });
    within(2, || the("c").x > 8 && the("c").y > 4);
    within(2, || the("c").x < 6 && the("c").y > 5);
    within(2, || the("c").x < 4 && the("c").y < 4);
    within(2, || the("c").x > 5 && the("c").y == 3);
});

test("landing on it hurts", || {
    room(`
        #######
        #.....#
        #..@..#
        #.....#
        #.c...#
        #######
    `, #{ c: "centipede" });
    within(0.5, || player().health == 4);
    expect(the("c").health == 2);
});
