// `gloam test` runs this.
test("it cannot hurt you through a wall", || {
    room(`
        ############
        #....#.....#
        #..@.#.w...#
        ############
    `, #{ w: "warden" });
    throughout(3, || player().health == 3);
});
