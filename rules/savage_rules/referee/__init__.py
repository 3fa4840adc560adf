"""Events in, rulings out. Start at `decide.decide` and `evolve.evolve`."""
