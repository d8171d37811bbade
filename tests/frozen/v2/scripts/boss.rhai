personality("boss", #{ persistent: true, brain: idle() });
