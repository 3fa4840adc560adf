"""Events in, rulings out. Start at `decide.decide` and `state.evolve`."""
