// Edit this while the game runs, and save. Try `brain: walk("left"),` and `contact: #{ damage: 1 },`.
personality("warden", #{
    brain: idle(),
});
