"""The parts of a tournament: the `plan` of dice and seats, playing and replaying `deals`, and `standings`."""
