test("it hangs until the player is beneath, drops, and climbs back", || {
    room(`
        ################
        #......s....#..#
        #...........#..#
        #...........#..#
        #...........#..#
        #.@..u......#.a#
        ################
    `, #{ s: "spider", u: marker("under"), a: marker("away") });
    throughout(2, || the("s").y < 2.1);
    put_player("under");
    within(1, || the("s").y == 6);
    within(2, || player().health == 4);
    put_player("away");
    within(8, || distance(the("s"), at("s")) < 0.5);
    throughout(2, || the("s").y < 2.1);
});
