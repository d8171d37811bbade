fn attack_within(tiles, attack) {
    cooldown(0.5, when(sequence([near(prey(), tiles), clear_shot(prey())]), commit(attack)))
}
